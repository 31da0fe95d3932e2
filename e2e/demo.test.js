import { globSync } from 'tinyglobby';
import { expect, it } from 'vitest';
import { repository } from '../tools/process.mjs';
import { start, succeed } from './support/command.js';
import { expectSample, samplesOf } from './support/samples.js';

// The demo itself fails when a step's exit code or output is not what its story says.
it('tells the story with real runs, and the docs quote them truly', async () => {
  const { output } = await succeed(start('npm', ['run', 'demo'], { cwd: repository }).done);
  expectSample('docs/getting-started.md', 'demo-proven', output);
  for (const page of globSync(['README.md', 'docs/*.md'], { cwd: repository })) {
    for (const name of samplesOf(page).keys()) if (name.startsWith('demo-')) expectSample(page, name, output);
  }
  expect(output).toContain('7. Nothing changed');
});
