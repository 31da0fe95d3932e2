import { stripVTControlCharacters } from 'node:util';
import * as v from 'valibot';
import { renderFixPrompt } from '../report/fix-prompt.js';
import { REPORTS_ROOT, type Target } from '../report/folders.js';
import { fenced } from '../report/markdown-text.js';
import { count } from '../report/words.js';
import { UserError } from '../user-error.js';
import { mergeBase, tryGit } from '../workspace/git.js';
import { readText } from '../workspace/read-text.js';
import { fieldsOf, staticValue } from '../guard/static-config.js';
import { overviewOf } from './merge-reports.js';
import { writeFolder } from './report-folder.js';
import { findWorkspaceRoot, runNx } from './run-nx.js';

/** Claude Code hands the agent only so much of a hook's output. */
const MAX_FEEDBACK = 9000;
const NX_LINES = 60;

const EventSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ cwd: v.optional(v.string()), stop_hook_active: v.optional(v.boolean()) }),
);

export interface HookOptions {
  readonly since?: string;
  readonly target: Target;
}

/** In the hook protocol, 2 keeps the agent working and hands it `stderr`. */
export interface HookAnswer {
  readonly status: 0 | 2;
  readonly stdout?: string;
  readonly stderr?: string;
}

/** Answers a Stop event. The agent is sent back once; if the checks still fail after that, the user is told. */
export async function answerStop(input: string, options: HookOptions): Promise<HookAnswer> {
  const event = v.safeParse(EventSchema, input.trim() || '{}');
  if (!event.success)
    throw new UserError(
      'bad-hook-input',
      'The input is not the JSON of a Stop event.',
      'Run this command as a Stop hook, or with no input.',
    );
  const workspaceRoot = findWorkspaceRoot(event.output.cwd, process.env['CLAUDE_PROJECT_DIR'], '.');
  const prompt = await check(
    workspaceRoot,
    options.since ?? (await defaultBase(workspaceRoot)),
    options.target,
  );
  await writeFolder(workspaceRoot, REPORTS_ROOT, { 'fix.md': prompt });
  if (prompt === undefined) return { status: 0 };
  const whole = `${REPORTS_ROOT}/fix.md`;
  if (event.output.stop_hook_active) {
    const systemMessage = `nx-spec-check still fails. The findings are in ${whole}.`;
    return { status: 0, stdout: `${JSON.stringify({ systemMessage })}\n` };
  }
  if (prompt.length <= MAX_FEEDBACK) return { status: 2, stderr: prompt };
  const rest = prompt.slice(prompt.lastIndexOf('\n', MAX_FEEDBACK));
  return {
    status: 2,
    stderr: `${prompt.slice(0, -rest.length)}\n\nRead ${whole} for the other ${count(rest.split('\n').length - 2, 'line')}.\n`,
  };
}

/** What the agent has to mend. Nothing when all passed. */
async function check(workspaceRoot: string, since: string, target: Target): Promise<string | undefined> {
  const base = mergeBase(workspaceRoot, since);
  const nx = runNx(workspaceRoot, ['affected', `--targets=${target}`, `--base=${base}`, `--since=${since}`]);
  const { reports } = await overviewOf({ workspaceRoot, since });
  // A project that the change leaves alone may have a failing report from a full run.
  const failed = reports.filter((report) => report.since === since && report.outcome !== 'passed');
  if (failed.length > 0) return renderFixPrompt(failed);
  if (nx.passed) return undefined;
  const tail = stripVTControlCharacters(nx.output).trim().split(/\r?\n/).slice(-NX_LINES);
  return `Nx failed before the acceptance criteria could be checked. If your change caused this, mend it. Otherwise stop and report it.\n\n${fenced('text', tail)}\n`;
}

/** The branch that `nx affected` compares with. A fresh clone may know it only by the remote's name. */
async function defaultBase(workspaceRoot: string): Promise<string> {
  const text = await readText(workspaceRoot, 'nx.json');
  const { defaultBase: configured = 'main' } = fieldsOf(
    staticValue({ files: [], read: () => text }, 'nx.json'),
  );
  const name = process.env['NX_BASE'] ?? String(configured);
  return (
    [name, `origin/${name}`].find((ref) =>
      tryGit(workspaceRoot, ['rev-parse', '--verify', '--end-of-options', ref]),
    ) ?? name
  );
}
