import { hash } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Matrix } from '../behavioral/matrix.js';
import { outgrew, refresh, stalePart, type Measured, type Part } from '../behavioral/reuse.js';
import { REPORTS_ROOT } from '../report/folders.js';
import { installedVersion } from '../runners/installed.js';
import { planMirror } from '../workspace/mirror.js';
import type { MirrorRequest } from './measure-mirror.js';

/** They differ from one command to the next, and say nothing about the code. */
const PASSING_ENV =
  /^(?:_|PWD|OLDPWD|SHLVL|PATH|INIT_CWD|TERM(?:_\w+)?|COLOR(?:TERM|FGBG)?|FORCE_COLOR|NX_(?!PUBLIC_).*|npm_.*|LERNA_.*|SSH_.*|GITHUB_.*|RUNNER_.*|ACTIONS_.*)$/;

interface State extends Measured {
  /** Of everything that all results rest on. */
  readonly key: string;
  readonly hashes: Readonly<Record<string, string>>;
}

/** Measures only the test files whose inputs changed since the last incremental run. */
export async function measureIncrementally(
  request: MirrorRequest,
  run: (part: Part) => Promise<Measured>,
): Promise<Matrix> {
  const { project, manifest, baseConfig, tests, scope } = request;
  const path = join(project.workspaceRoot, REPORTS_ROOT, project.root, 'incremental.state');
  const entries = planMirror(project);
  const specs = new Set(manifest.features.map(({ spec }) => spec));
  // What a link leads to is hashed only where a test reads it, and a secrets file always.
  const watched = entries.filter(
    ({ kind, path: file }) => (kind === 'copy' && !specs.has(file)) || /(?:^|\/)\.env/.test(file),
  );
  const key = keyOf(
    request,
    entries.map((entry) => entry.path).filter((file) => !file.startsWith('reports')),
  );
  const earlier = readState(path, key);
  const digest = (file: string) => [file, digestOf(join(project.workspaceRoot, file))] as const;
  const hashes = Object.fromEntries(
    [...new Set([...watched.map((entry) => entry.path), ...Object.keys(earlier?.hashes ?? {})])].map(digest),
  );

  const whole = { tests, scope };
  const changed = Object.keys(hashes).filter((file) => hashes[file] !== earlier?.hashes[file]);
  // With these, the state of a mutant depends on other files or other tests.
  const entangled = Boolean(
    baseConfig.checkers?.length || baseConfig.ignoreStatic || baseConfig.buildCommand,
  );
  let part = earlier && stalePart(whole, earlier, changed);
  if (
    entangled &&
    (changed.length > 0 || part?.tests.length !== 0 || earlier?.matrix.tests.length !== tests.length)
  )
    part = undefined;
  let measured: Measured;
  if (earlier && part) {
    let fresh = part.tests.length > 0 ? await run(part) : undefined;
    if (fresh && outgrew(part, whole, fresh)) fresh = await run((part = { ...part, scope }));
    measured = refresh(whole, earlier, part, fresh);
  } else measured = await run(whole);

  const read = [...new Set(Object.values(measured.inputs).flat())].filter(
    (file) => file !== '*' && !(file in hashes),
  );
  writeState(path, { ...measured, key, hashes: { ...hashes, ...Object.fromEntries(read.map(digest)) } });
  return measured.matrix;
}

function keyOf(
  { project, baseConfig, runner, scope, witnesses = true }: MirrorRequest,
  layout: readonly string[],
): string {
  const env = Object.entries(process.env).filter(([name]) => !PASSING_ENV.test(name));
  const tools = [
    process.version,
    process.platform,
    installedVersion(import.meta.dirname, '@stryker-mutator/core'),
    ownVersion(),
  ];
  return hash(
    'sha256',
    JSON.stringify([
      tools,
      project.name,
      project.root,
      project.test,
      baseConfig,
      runner,
      scope,
      witnesses,
      layout,
      env.sort(),
    ]),
  );
}

function ownVersion(): string {
  return digestOf(join(import.meta.dirname, '../../package.json'));
}

function digestOf(file: string): string {
  try {
    return hash('sha1', readFileSync(file), 'base64');
  } catch {
    return 'absent';
  }
}

/** The first line is a checksum of the rest, so that a damaged file means a cold run. */
function readState(path: string, key: string): State | undefined {
  try {
    const [checksum, json = ''] = readFileSync(path, 'utf8').split('\n');
    const state = checksum === hash('sha256', json) ? (JSON.parse(json) as State) : undefined;
    return state?.key === key ? state : undefined;
  } catch {
    return undefined;
  }
}

function writeState(path: string, state: State): void {
  const json = JSON.stringify(state);
  const draft = `${path}.${process.pid}`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, `${hash('sha256', json)}\n${json}\n`);
  renameSync(draft, path);
}
