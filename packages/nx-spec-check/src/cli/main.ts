#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { printLines } from '../report/terminal-lines.js';
import { assertSupported } from '../supported-versions.js';
import { UserError } from '../user-error.js';
import { addReviewCommands } from './review-commands.js';
import { addSpecCommands } from './spec-commands.js';

const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };

const program = new Command('nx-spec-check')
  .description('Proves that each acceptance criterion in a spec has a test that ran and passed.')
  .version(version)
  .showHelpAfterError()
  .exitOverride()
  .addHelpText('after', '\nExit codes: 0 passed, 1 findings, 2 could not run.');
addSpecCommands(program);
addReviewCommands(program);

// A reader such as `head` may leave before the end.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  assertSupported('Node', process.versions.node);
  await program.parseAsync();
} catch (error) {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  if (error instanceof UserError)
    process.stderr.write(printLines(`${error.message}\n${error.fix}`.split('\n')));
  else if (!(error instanceof CommanderError)) console.error(error);
}
