import { callsIn, declared, edited } from './syntax.mjs';

/**
 * Puts the next free ID before the title of each test, or of each outermost describe or test, and adds it to `ids`.
 * The tests that one call makes in a loop share their ID.
 * @param {'test' | 'describe'} unit
 */
export function labelTests(source, path, unit, ids) {
  const labelled = callsIn(source, path).filter(({ node, parents }) =>
    unit === 'test' ? /^(?:it|test)$/.test(declared(node)) : declared(node) && !parents.some(declared),
  );
  const edits = labelled.map(({ node }) => {
    const { start } = node.arguments[0];
    ids.push(`AC-${ids.length + 1}`);
    return { start, end: start, by: `'${ids.at(-1)}: ' + ` };
  });
  return edited(source, edits);
}

/** A labelled file without the tests of any other criterion. */
export function onlyCriterion(source, path, id) {
  const others = callsIn(source, path).filter(({ node }) => ![id, undefined].includes(labelOf(node, source)));
  return edited(
    source,
    others.map(({ node }) => ({ ...node, by: 'void 0' })),
  );
}

export function labelOf(call, source) {
  return declared(call) && /^'(AC-\d+): '/.exec(source.slice(call.arguments[0].start))?.[1];
}
