import { text } from 'node:stream/consumers';
import { Option, type Command } from 'commander';
import { BASELINE_FILE } from '../baseline/model.js';
import { findWorkspaceRoot } from '../checks/run-nx.js';
import { REPORTS_ROOT, TARGETS, type Target } from '../report/folders.js';
import { outcomeOf } from '../report/overview.js';
import { printLines } from '../report/terminal-lines.js';
import { renderOverview } from '../report/terminal-overview.js';
import { count } from '../report/words.js';
import { UserError } from '../user-error.js';
import { EXIT_CODES } from './exit-codes.js';

/** To Claude Code, 2 means "keep working". A hook that cannot run must tell the user instead. */
const HOOK_ERROR = 1;

/** Adds the commands that work on an Nx workspace. Each loads its code when it runs, so that `list` starts fast. */
export function addReviewCommands(program: Command): void {
  const target = () =>
    new Option('--target <name>', 'the last check to run').choices(TARGETS).default('behavioral-check');

  program
    .command('report')
    .description(`merge the current reports of all projects into ${REPORTS_ROOT}/index.html and summary.md`)
    .option('--since <ref>', 'also run the guard against this git ref')
    .addOption(
      new Option('--accept [boolean]', 'accept what the guard finds, as a reviewer')
        .choices(['true', 'false'])
        .preset('true'),
    )
    .action(({ since, accept }: { since?: string; accept?: string }) =>
      exitWith(EXIT_CODES.error, async () => {
        const { mergeReports } = await import('../checks/merge-reports.js');
        const overview = await mergeReports({
          workspaceRoot: findWorkspaceRoot('.'),
          since,
          accept: accept === 'true',
        });
        process.stdout.write(renderOverview(overview, `${REPORTS_ROOT}/index.html`));
        return EXIT_CODES[outcomeOf(overview)];
      }),
    );

  program
    .command('baseline')
    .description(`run the checks and record today's findings in ${BASELINE_FILE}, so that only new ones fail`)
    .option('--prune', 'only remove what is fixed, and add nothing')
    .option('--projects <names>', 'run only these projects, and keep the entries of the others')
    .addOption(target())
    .action((options: { prune?: boolean; projects?: string; target: Target }) =>
      exitWith(EXIT_CODES.error, async () => {
        const { recordBaseline } = await import('../checks/record-baseline.js');
        const { entries, failing } = await recordBaseline({
          ...options,
          workspaceRoot: findWorkspaceRoot('.'),
        });
        const overview = { reports: failing, leftOvers: [] };
        process.stdout.write(`\n${BASELINE_FILE} holds ${count(entries.length, 'entry', 'entries')}.\n`);
        if (failing.length === 0) return EXIT_CODES.passed;
        process.stdout.write(`It does not excuse these:\n\n${renderOverview(overview)}`);
        return EXIT_CODES[outcomeOf(overview)];
      }),
    );

  program
    .command('hook')
    .description("check the affected projects as Claude Code's Stop hook, and block on findings")
    .option('--since <ref>', 'the git ref to compare with (default: "defaultBase" in nx.json)')
    .addOption(target())
    // A usage error that ended with 2 would send the agent back for ever.
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : HOOK_ERROR))
    .action((options: { since?: string; target: Target }) =>
      exitWith(HOOK_ERROR, async () => {
        const { answerStop } = await import('../checks/stop-hook.js');
        const {
          status,
          stdout = '',
          stderr = '',
        } = await answerStop(process.stdin.isTTY ? '' : await text(process.stdin), options);
        process.stdout.write(stdout);
        process.stderr.write(stderr);
        return status;
      }),
    );
}

async function exitWith(onError: number, run: () => Promise<number>): Promise<void> {
  try {
    process.exitCode = await run();
  } catch (error) {
    if (error instanceof UserError) process.stderr.write(printLines([error.message, error.fix]));
    else console.error(error);
    process.exitCode = onError;
  }
}
