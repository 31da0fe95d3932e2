import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { repository } from '../../tools/process.mjs';

const SAMPLE = /<!-- sample: ([\w-]+) -->\s+```\w*\n([^]*?)```\n/g;

/** The fenced blocks that follow `<!-- sample: name -->` in a page, whose path is relative to the repository. */
export function samplesOf(page) {
  const text = readFileSync(join(repository, page), 'utf8');
  return new Map([...text.matchAll(SAMPLE)].map(([, name, block]) => [name, block]));
}

/** Expects a page's sample in the output of a real run. In a sample, a line of `...` stands for any lines. */
export function expectSample(page, name, output) {
  const sample = samplesOf(page).get(name);
  if (sample === undefined) throw new Error(`${page} has no sample named ${name} for:\n${output}`);
  let rest = squeeze(output);
  for (const part of squeeze(sample).split(/^ *\.\.\.\n/m)) {
    expect.soft(rest, `the sample "${name}" in ${page}`).toContain(part);
    rest = rest.slice(rest.indexOf(part) + part.length);
  }
}

/** Nx drops the empty lines of a task that it runs, and keeps those of one that it replays. */
function squeeze(text) {
  return text.replace(/\s*\n/g, '\n');
}
