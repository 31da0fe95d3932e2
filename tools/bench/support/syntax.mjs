import { parse } from '@babel/parser';
import { traverse } from '@babel/types';

/** Every call in a file, in source order, with the nodes around it from the outermost in. */
export function callsIn(source, path) {
  const plugins = path.endsWith('x') ? ['typescript', 'jsx'] : ['typescript'];
  const calls = [];
  traverse(parse(source, { sourceType: 'module', plugins }), (node, ancestors) => {
    if (node.type === 'CallExpression') calls.push({ node, parents: ancestors.map((each) => each.node) });
  });
  return calls;
}

/** `it`, `test` or `describe` for a call that declares one, also through `.each`. */
export function declared({ type, callee, arguments: args }) {
  if (type !== 'CallExpression' || args.length < 2) return undefined;
  const table = callee.callee ?? callee.tag;
  const name = table?.property?.name === 'each' ? table.object.name : callee.name;
  return ['it', 'test', 'describe'].includes(name) ? name : undefined;
}

/** Replaces ranges that do not overlap. */
export function edited(source, edits) {
  return edits
    .toSorted((a, b) => b.start - a.start)
    .reduce((text, { start, end, by }) => text.slice(0, start) + by + text.slice(end), source);
}
