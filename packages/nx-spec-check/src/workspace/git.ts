import { spawnSync } from 'node:child_process';
import { UserError } from '../user-error.js';

const FULL_HISTORY =
  'Fetch the whole history: "git fetch --unshallow", or "fetch-depth: 0" on actions/checkout. In CI the ref is usually "origin/main".';

export interface GitOptions {
  readonly input?: string;
  readonly env?: Readonly<Record<string, string>>;
}

/** Gives nothing when git says no. */
export function tryGit(cwd: string, args: readonly string[], options: GitOptions = {}): Buffer | undefined {
  const { status, stdout } = spawnGit(cwd, args, options);
  return status === 0 ? stdout : undefined;
}

export function git(cwd: string, args: readonly string[], options: GitOptions = {}): Buffer {
  const { status, stdout, stderr, error } = spawnGit(cwd, args, options);
  if (status === 0) return stdout;
  throw new UserError(
    'git-failed',
    `"git ${args[0]}" failed: ${error?.message ?? stderr.toString().trim()}`,
    'Comparing with a ref needs git on the PATH, and a workspace inside a git repository.',
  );
}

function spawnGit(cwd: string, args: readonly string[], { input, env }: GitOptions) {
  // Tasks run side by side, so none may take the index lock just to refresh it.
  const environment = { ...process.env, GIT_OPTIONAL_LOCKS: '0', ...env };
  return spawnSync('git', args, { cwd, input, env: environment, maxBuffer: Infinity, windowsHide: true });
}

/** Splits the output of a command that was given `-z`, which leaves paths unquoted. */
export function fields(output: Buffer): string[] {
  return output.toString().split('\0').slice(0, -1);
}

/** The commit at which `HEAD` left `since`. */
export function mergeBase(workspaceRoot: string, since: string): string {
  const shallow = git(workspaceRoot, ['rev-parse', '--is-shallow-repository']).toString().trim() === 'true';
  // In a cut-off history git may find a merge base that is not the true one.
  if (shallow && since !== 'HEAD') {
    const message = `This is a shallow clone, so git cannot tell where this branch left "${since}".`;
    throw new UserError('shallow-clone', message, FULL_HISTORY);
  }
  const ask = (...args: string[]) => tryGit(workspaceRoot, args)?.toString().trim();
  const commit = ask('rev-parse', '--verify', '--quiet', '--end-of-options', `${since}^{commit}`);
  const base = commit && ask('merge-base', commit, 'HEAD');
  if (base) return base;
  if (commit) {
    const fix = 'Set "since" to the branch that this one started from.';
    throw new UserError('no-merge-base', `"${since}" and HEAD have no commit in common.`, fix);
  }
  const fix =
    'Check its spelling, or get it with "git fetch origin". In CI the ref is usually "origin/main".';
  throw new UserError('unknown-ref', `git knows no ref "${since}".`, fix);
}

/** The files that are tracked or not ignored, some of which may be deleted. Nothing outside a repository. */
export function listFiles(workspaceRoot: string, folders: readonly string[] = ['.']): string[] | undefined {
  const args = ['--literal-pathspecs', 'ls-files', '-z', '--cached', '--others', '--exclude-standard', '--'];
  const output = tryGit(workspaceRoot, [...args, ...folders]);
  return output && [...new Set(fields(output))].sort();
}
