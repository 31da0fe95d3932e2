/** An order of texts that is the same in every locale. */
export function compare(a = '', b = ''): number {
  return a < b ? -1 : Number(a > b);
}
