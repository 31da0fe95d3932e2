import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { packageRoot, repository } from '../../tools/process.mjs';
import { start, succeed } from '../support/command.js';
import { scratch } from '../support/install.js';

/** The engine leans on internals of the runners, so its own tests also run on their older versions. */
export const OLDER_RUNNERS = [
  { runner: 'vitest', version: 3, beside: ['jsdom@27', 'happy-dom@21'] },
  { runner: 'vitest', version: 4, beside: ['jsdom@27', 'happy-dom@21'] },
  { runner: 'jest', version: 29, beside: ['jest-environment-jsdom@29', 'ts-jest@29', 'typescript@5'] },
];

export async function checkRunner({ runner, version, beside }) {
  const prefix = join(scratch, 'runners', `${runner}-${version}`);
  mkdirSync(prefix, { recursive: true });
  const install = ['install', '--prefer-offline', '--prefix', prefix, `${runner}@${version}`, ...beside];
  await succeed(start('npm', install, { cwd: prefix }).done);
  const config = join(packageRoot, 'vitest.engine.config.mjs');
  const args = ['run', '--config', config, '--testNamePattern', `under ${runner}`];
  const env = { ENGINE_PACKAGES: join(prefix, 'node_modules') };
  const { status, output } = await start(join(repository, 'node_modules/.bin/vitest'), args, { env }).done;
  expect(status, output).toBe(0);
  expect(output).toMatch(/Tests +\d+ passed/);
}
