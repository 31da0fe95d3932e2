import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { repository } from '../../tools/process.mjs';

/** The fenced block that follows `<!-- sample: name -->` in a page, whose path is relative to the repository. */
export function sample(page, name) {
  const block = new RegExp(`<!-- sample: ${name} -->\\s+\`\`\`\\w*\\n([^]*?)\`\`\`\\n`);
  const text = block.exec(readFileSync(join(repository, page), 'utf8'))?.[1];
  if (text === undefined) throw new Error(`${page} has no sample named ${name}`);
  return text;
}

/** Expects a page's sample in the output of a real run. In a sample, a line of `...` stands for any lines. */
export function expectSample(page, name, output) {
  let rest = output.replace(/[ \t\r]+$/gm, '');
  for (const part of sample(page, name).split(/^ *\.\.\.\n/m)) {
    expect(rest, `the sample "${name}" in ${page}`).toContain(part);
    rest = rest.slice(rest.indexOf(part) + part.length);
  }
}
