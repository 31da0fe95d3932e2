/** Split as JavaScript parsers do, since their line numbers are the ones that mutants carry. */
export function linesOf(text: string): string[] {
  return text.split(/\r\n|[\n\r\u2028\u2029]/);
}
