import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { featureScope } from '../behavioral/scope.js';
import { criterionKey, type LineRange, type Selection } from '../behavioral/selection.js';
import { isSource } from '../behavioral/sources.js';
import { isTestCode } from '../behavioral/test-code.js';
import { ownerAmong } from '../paths.js';
import type { Finding } from '../report/model.js';
import type { CriterionRef, Feature } from '../spec/model.js';
import { criteriaMentioned } from '../trace/cite-tests.js';
import type { ProjectFacts } from '../workspace/model.js';
import { unexcused } from './baseline-growth.js';
import { changedLines } from './changed-lines.js';
import { pairCriteria, wording, type CriterionPair, type FeaturePair } from './criteria.js';
import { formerPaths, isPrivate, SCRIPT, textsOf, type FileChange, type History } from './history.js';
import { nxSettings } from './nx-settings.js';
import { configSources, fieldsOf, staticValue } from './static-config.js';
import { strykerConfigOf } from './stryker-config.js';

/** Outside every project, the files that no test rests on. */
const PROSE = /^[^/]+\.md$|^\.[^/]+\/|^(?:docs|specs|openspec)\/(?!.*\.(?:[cm]?[jt]sx?|json|ya?ml)$)/;

/** What a change puts in doubt. The engine adds the criteria whose tests load a changed file, which only a run tells. */
export function selectChanges(
  history: History,
  project: ProjectFacts,
  features: readonly FeaturePair[],
): Selection {
  const owner = ownerAmong(project.projectRoots);
  const current = features.flatMap(({ now }) => now ?? []);
  // A test that was deleted, or lost its label, leaves nothing for a run to find.
  const formerTests = history.changes.flatMap(({ from }) =>
    from && owner(from) === project.root && isTestCode(from) && SCRIPT.test(from)
      ? (history.before.read(from) ?? [])
      : [],
  );
  const criteria = isReconfigured(history, project)
    ? current.flatMap(refsOf)
    : [
        ...pairCriteria(features).flatMap((pair) =>
          pair.now && asksMore(pair) ? { feature: pair.now.feature.id, id: pair.now.criterion.id } : [],
        ),
        ...formerTests.flatMap((text) => criteriaMentioned(text.replace(/['"`]/g, '\n'), current)),
        ...unexcused(history, project.root),
      ];
  const known = new Set(current.flatMap(refsOf).map(criterionKey));
  const distinct = new Map(criteria.map((ref) => [criterionKey(ref), ref]));
  return {
    criteria: [...distinct.values()].filter((ref) => known.has(criterionKey(ref))),
    changes: changesFor(history, project),
  };
}

/** The changed files that bear on a project, with their changed lines. Nx hashes each, so a cached shard agrees on them. */
function changesFor(history: History, project: ProjectFacts): Record<string, LineRange[]> {
  const owner = ownerAmong(project.projectRoots);
  const bears = (path?: string): path is string =>
    path !== undefined &&
    (owner(path) === project.root ||
      (project.dependencyRoots.includes(owner(path))
        ? !isPrivate(path)
        : owner(path) === '.' && !PROSE.test(path)));
  const linesOf = ({ from, to = '' }: FileChange) => {
    // What was no source where it came from has never been mutated.
    const isNew = from !== undefined && from !== to && !isSource(owner(from), from);
    return SCRIPT.test(to) ? changedLines(...textsOf(history, { from: isNew ? undefined : from, to })) : [];
  };
  return Object.fromEntries([
    ...history.changes.flatMap(({ from }) => (bears(from) ? [[from, []]] : [])),
    ...history.changes.flatMap((change) => (bears(change.to) ? [[change.to, linesOf(change)]] : [])),
  ]);
}

/** Changed source files that every spec's Files section leaves out. They have no mutants to say so for them. */
export function unscopedChanges(
  history: History,
  project: ProjectFacts,
  features: readonly Feature[],
): Finding[] {
  const owner = ownerAmong(project.projectRoots);
  const scopes = features.map(featureScope);
  return history.changes.flatMap((change) => {
    const { to: file } = change;
    if (
      !file ||
      owner(file) !== project.root ||
      !isSource(project.root, file) ||
      scopes.some((covers) => covers(file))
    )
      return [];
    const line = changedLines(...textsOf(history, change))[0]?.[0];
    const message = "No spec's Files section names this changed file, so no criterion reaches it.";
    return line === undefined
      ? []
      : { code: 'unreached-change', message, fix: 'Add it to the Files section of its spec.', file, line };
  });
}

function refsOf({ id: feature, criteria }: Feature): CriterionRef[] {
  return criteria.map(({ id }) => ({ feature, id }));
}

function asksMore({ old, now }: CriterionPair): boolean {
  const [was, is] = [old, now].map(
    (placed) =>
      placed && [
        placed.criterion.id,
        wording(placed.criterion),
        placed.criterion.waiver,
        placed.feature.draft,
        placed.feature.files,
      ],
  );
  return !isDeepStrictEqual(was, is);
}

/** Whether something changed that every test of the project runs under. */
function isReconfigured(history: History, { root, test }: ProjectFacts): boolean {
  const former = formerPaths(history);
  const [was, is] = [history.before, history.after].map((snapshot) => {
    const at = (path: string) => (snapshot === history.before ? former(path) : path);
    const json = (path: string) => fieldsOf(staticValue(snapshot, at(path)));
    const { jest, nx, scripts } = json(posix.join(root, 'package.json'));
    const settings = nxSettings(snapshot);
    const configs = [test?.configFile, strykerConfigOf({ snapshot, settings }, root).file];
    return [
      configs.map((file) => file && configSources(snapshot, at(file))),
      [
        json(posix.join(root, 'project.json'))['targets'],
        fieldsOf(nx)['targets'],
        json('nx.json')['targetDefaults'],
      ].map((targets) => fieldsOf(targets)['test']),
      [jest, fieldsOf(scripts)['test'], settings.of(root)],
    ];
  });
  return !isDeepStrictEqual(was, is);
}
