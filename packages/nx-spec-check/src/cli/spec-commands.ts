import type { Command } from 'commander';
import { wantsColor } from '../checks/publish.js';
import { readJunit } from '../checks/read-junit.js';
import { readSpecs } from '../checks/read-specs.js';
import { traceRun } from '../checks/trace-run.js';
import type { Report } from '../report/model.js';
import { renderTerminal } from '../report/terminal.js';
import { listSpecs } from '../trace/trace.js';
import { UserError } from '../user-error.js';
import { EXIT_CODES } from './exit-codes.js';
import { renderList } from './render-list.js';

interface Options {
  readonly json?: boolean;
  readonly idPattern?: string;
}

/** `list` and `check`, which need no Nx workspace. Paths are relative to the current folder. */
export function addSpecCommands(program: Command): void {
  const here = { workspaceRoot: process.cwd(), projectRoot: '.' };
  const command = (name: string, description: string) =>
    program
      .command(name)
      .description(description)
      .option('--json', 'print the report as JSON')
      .option('--id-pattern <regex>', 'also take matches of this expression as IDs');

  command('list', 'list the criteria that specs define')
    .argument('<spec...>', 'spec files, folders or globs')
    .action((specs: string[], options: Options) =>
      print(options, renderList, async () =>
        listSpecs(await readSpecs({ ...here, specs, idPattern: options.idPattern })),
      ),
    );

  command('check', 'check that each criterion has a passing test in JUnit reports')
    .argument('<spec>', 'a spec file, a folder or a quoted glob')
    .argument('<junit...>', 'JUnit reports, folders or globs')
    .action((spec: string, patterns: string[], options: Options) =>
      print(options, renderTerminal, async () => {
        const specs = await readSpecs({ ...here, specs: [spec], idPattern: options.idPattern });
        const listed = listSpecs(specs);
        if (listed.outcome === 'error') return listed;
        return (await traceRun({ ...here, specs, run: await readJunit({ ...here, patterns }) })).report;
      }),
    );
}

async function print(
  { json }: Options,
  render: typeof renderTerminal,
  work: () => Promise<Report>,
): Promise<void> {
  const report = await work().catch((error: unknown): Report => {
    if (!(error instanceof UserError)) throw error;
    const { code, message, fix } = error;
    return {
      schemaVersion: 1,
      outcome: 'error',
      features: [],
      findings: [{ code, message, fix }],
      notices: [],
    };
  });
  process.stdout.write(
    json ? `${JSON.stringify(report, null, 2)}\n` : render(report, { color: wantsColor() }),
  );
  process.exitCode = EXIT_CODES[report.outcome];
}
