import { hash } from 'node:crypto';
import type { Matrix } from '../behavioral/matrix.js';
import { outgrew, refresh, stalePart, type Measured, type Part } from '../behavioral/reuse.js';
import { planMirror } from '../workspace/mirror.js';
import { basisIn, basisOf, groundOf, hashFiles, hashInputs, inlinedOf } from './incremental-digests.js';
import { changedSince, readState, writeState } from './incremental-state.js';
import { outcomesToKeep } from './known-outcomes.js';
import { measureInMirror, type MirrorRequest } from './measure-mirror.js';
import type { Past } from './recall.js';

/** Measures only the test files whose inputs changed since the last incremental run. */
export async function measureIncrementally(request: MirrorRequest): Promise<Matrix> {
  const { project, manifest, baseConfig, runner, tests, scope, witnesses = true } = request;
  const entries = planMirror(project);
  const specs = new Set(manifest.features.map(({ spec }) => spec));
  // What a link leads to is hashed only where a test reads it, and a secrets file always.
  const watched = entries
    .filter(({ kind, path }) => (kind === 'copy' && !specs.has(path)) || /(?:^|\/)\.env/.test(path))
    .map(({ path }) => path);
  const ground = groundOf(project, entries);
  const inlined = runner.name === 'jest' ? inlinedOf(project, entries) : {};
  const settings = hash('sha256', JSON.stringify([baseConfig, runner, scope, witnesses, inlined]));
  const found = readState(project, ground);
  const earlier = found?.settings === settings ? found : undefined;
  const time = Date.now();
  const own = hashFiles(project, watched);
  const others = Object.keys(earlier?.hashes ?? {}).filter((file) => !(file in own));
  const hashes = { ...own, ...hashFiles(project, others) };
  const before = { time, watched, hashes: { ...hashFiles(project, [...specs]), ...hashes } };
  const basis = basisOf(project, entries, before.hashes);
  const copied = new Set([basis]);
  const onCopied = (mirror: string, copies: readonly string[]) => copied.add(basisIn(mirror, copies));
  const run = ({ tests, scope }: Part, past?: Past) =>
    measureInMirror({ ...request, tests, scope, onCopied }, past);

  const whole = { tests, scope };
  const changed = changedSince(earlier, hashes);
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
    const past = { earlier, part };
    let fresh = part.tests.length > 0 ? await run(part, past) : undefined;
    if (fresh && outgrew(part, whole, fresh)) fresh = await run((part = { ...part, scope }), past);
    measured = refresh(whole, earlier, part, fresh);
  } else measured = await run(whole);

  // A file was saved on its way into a mirror, so the digests are not those of what ran.
  if (copied.size > 1) return measured.matrix;
  writeState(project, {
    ...measured,
    ground,
    settings,
    outcomes: entangled ? [] : outcomesToKeep(request, measured, basis),
    hashes: hashInputs(project, entries, measured, before),
  });
  return measured.matrix;
}
