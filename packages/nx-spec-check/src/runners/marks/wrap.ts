import type { Node } from '@babel/types';

/** The text to put before and after a node. */
export type Wrap = readonly [node: Node, before: string, after: string];

/** Has a node's value pass through a mark. A checker may compile the tests too, so in TypeScript it keeps its type. */
export function through(path: string, node: Node, global: string, note: string): Wrap {
  // Babel refuses any other names in the factory of a `jest.mock`.
  const callee = isTyped(path)
    ? `(((globalThis as any).${global}||((_:any,v:any)=>v)) as <mockT>(mockNote:string,mockValue:mockT,mockDone?:unknown)=>mockT)`
    : `(globalThis.${global}||((_,v)=>v))`;
  return [node, `${callee}("${note}",(`, note === 'handed' ? '),done)' : '))'];
}

/** The code that calls a mark which has no value to hand back. */
export function signal(path: string, global: string, ...texts: string[]): string {
  const args = texts.map((text) => JSON.stringify(text)).join();
  return `${isTyped(path) ? '(globalThis as any)' : 'globalThis'}.${global}?.(${args})`;
}

function isTyped(path: string): boolean {
  return /\.[cm]?tsx?$/.test(path);
}

export function wrapped(source: string, wraps: readonly Wrap[]): string {
  const edits = wraps.flatMap(([{ start, end }, before, after]) => [
    { at: start ?? 0, end: end ?? 0, text: before },
    { at: end ?? 0, end: Infinity, text: after },
  ]);
  // Of the edits at one place, those that close come first, and then the outer ones of those that open.
  edits.sort((a, b) => b.at - a.at || a.end - b.end).reverse();
  const parts = edits.map(({ at, text }, index) => source.slice(edits[index - 1]?.at ?? 0, at) + text);
  return parts.join('') + source.slice(edits.at(-1)?.at ?? 0);
}
