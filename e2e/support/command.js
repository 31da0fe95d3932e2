import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { spawnArguments } from '../../tools/process.mjs';

// What the test runner, npm, Nx, git or a CI service told this process is not meant for the workspace under test.
const INHERITED =
  /^(NX_|VITEST|GIT_|GITHUB_|GITLAB_|TEST$|NODE_ENV$|FORCE_COLOR$|INIT_CWD$|npm_(?!config_)|npm_config_(local_)?prefix$)/;

function environment(extra) {
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name))),
    CI: 'true',
    NO_COLOR: '1',
    NX_DAEMON: 'false',
    // A process for each plugin costs more than most commands. The generated workspaces switch it back on.
    NX_ISOLATE_PLUGINS: 'false',
    NX_NO_CLOUD: 'true',
    GIT_AUTHOR_NAME: 'fixture',
    GIT_AUTHOR_EMAIL: 'fixture@example.invalid',
    GIT_COMMITTER_NAME: 'fixture',
    GIT_COMMITTER_EMAIL: 'fixture@example.invalid',
    npm_config_audit: 'false',
    npm_config_fund: 'false',
    ...extra,
  };
}

/** Starts a command. `done` gives its status and output; an `env` value of `undefined` unsets the name. */
export function start(command, args, { cwd, env, input, detached } = {}) {
  const child = spawn(...spawnArguments(command, args, { cwd, env: environment(env), detached }));
  const text = { stdout: '', stderr: '', output: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (chunk) => {
      text[stream] += chunk;
      text.output += chunk;
    });
  }
  // A command may end without reading its input.
  child.stdin.on('error', () => {}).end(input);
  const done = once(child, 'close').then(([status, signal]) => ({
    status,
    signal,
    stdout: stripVTControlCharacters(text.stdout),
    stderr: stripVTControlCharacters(text.stderr),
    output: stripVTControlCharacters(text.output),
  }));
  return { pid: child.pid, done };
}

/** The result of a step that must work for the test to mean anything. */
export async function succeed(pending) {
  const result = await pending;
  if (result.status !== 0) throw new Error(`Exit ${result.status ?? result.signal}:\n${result.output}`);
  return result;
}
