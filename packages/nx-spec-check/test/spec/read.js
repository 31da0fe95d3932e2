import { parseSpecs } from '../../src/spec/parse-specs.js';

export const lines = (...parts) => `${parts.join('\n')}\n`;

/** The specs of a project, from a map of paths to texts. */
export function specsOf(files, options) {
  return parseSpecs(
    Object.entries(files).map(([path, text]) => ({ path, text })),
    options,
  );
}

export function featureOf(text, options) {
  return specsOf({ 'SPEC.md': text }, options).features[0];
}

/** The IDs that a text defines, an optional one with a question mark, then the code of each finding. */
export function idsOf(text, options) {
  const { features, findings } = specsOf({ 'SPEC.md': text }, options);
  return [
    ...features[0].criteria.map(({ id, required }) => (required ? id : `${id}?`)),
    ...findings.map(({ code, line }) => `!${code}${line ? `:${line}` : ''}`),
  ];
}
