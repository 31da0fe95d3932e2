import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { generatedFiles } from '../../../../tools/options.mjs';

const optionsOf = (executor) =>
  JSON.parse(readFileSync(new URL(`../../src/executors/${executor}/schema.json`, import.meta.url)))
    .properties;

it('has the types and the page that "npm run options" writes', async () => {
  for (const [file, text] of await generatedFiles()) expect(readFileSync(file, 'utf8'), file).toBe(text);
});

it('lets spec-check take every option that behavioral-check forwards', () => {
  const types = (executor) =>
    Object.entries(optionsOf(executor))
      .map(([name, { type }]) => [name, type])
      .sort();
  expect(types('spec-check')).toEqual(types('behavioral-check'));
});

// Nx fills in a default before the executor starts, which would hide the value that a shard inherits.
it('gives a default only to options that a shard does not measure with', () => {
  const entries = Object.entries(optionsOf('behavioral-check'));
  expect(entries.filter(([, option]) => 'default' in option).map(([name]) => name)).toEqual([
    'threshold',
    'strict',
    'plan',
  ]);
});
