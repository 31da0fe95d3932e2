import type { Block } from './block.js';

const IN_BRACKETS = /[([]waive[rd]\s*(?:[:：]((?:[^()[\]]|\([^()]*\)|\[[^[\]]*\])*))?[)\]]/di;
const ON_ITS_OWN = /(?:\n|\| )waive[rd][ \t]*[:：]([^\n|]*)/di;

/** Parts a criterion's words from its waiver. The waiver is empty when it gives no reason. */
export function takeWaiver(lead: Block, body: readonly Block[]): { text: string; waiver?: string } {
  let { text, style } = lead;
  for (const block of body) {
    const isWrapped = block.kind === 'wrap' && !/^waive[rd]\s*[:：]/i.test(block.text);
    text += (isWrapped ? ' ' : '\n') + block.text;
    style += ` ${block.kind === 'code' ? 'c'.repeat(block.text.length) : block.style}`;
  }
  const tidy = (words: string) =>
    words
      .replace(/^\[[ x]\]\s/i, '')
      .replace(/[^\S\n]+/g, ' ')
      .trim();
  if (!/waive/i.test(text)) return { text: tidy(text) };
  // A waiver in code is an example, and one that is struck through is withdrawn.
  const spoken = text.replace(/[^\n]/g, (character, at: number) =>
    /[cs]/.test(style[at] ?? '') ? '_' : character,
  );
  const [whole, reason = [0, 0]] = (IN_BRACKETS.exec(spoken) ?? ON_ITS_OWN.exec(spoken))?.indices ?? [];
  if (!whole) return { text: tidy(text) };
  return { text: tidy(text.slice(0, whole[0]) + text.slice(whole[1])), waiver: tidy(text.slice(...reason)) };
}
