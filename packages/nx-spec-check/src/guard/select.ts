import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { featureScope } from '../behavioral/scope.js';
import { criterionKey, type Selection } from '../behavioral/selection.js';
import { isTestCode } from '../behavioral/test-code.js';
import type { Finding } from '../report/model.js';
import type { CriterionRef, Feature } from '../spec/model.js';
import { criteriaMentioned } from '../trace/cite-tests.js';
import type { ProjectFacts } from '../workspace/model.js';
import { unexcused } from './baseline-growth.js';
import { changedLines } from './changed-lines.js';
import { pairCriteria, wording, type CriterionPair, type FeaturePair } from './criteria.js';
import { formerPaths, ownerAmong, SCRIPT, textsOf, type History } from './history.js';
import { isSource } from './mutation-scope.js';
import { nxSettings } from './nx-settings.js';
import { configSources, fieldsOf, staticValue } from './static-config.js';
import { strykerConfigOf } from './stryker-config.js';

/** What a change puts in doubt. The engine adds the criteria whose tests load a changed file, which only a run tells. */
export function selectChanges(
  history: History,
  project: ProjectFacts,
  features: readonly FeaturePair[],
): Selection {
  const owner = ownerAmong(project.projectRoots);
  const near = new Set([project.root, ...project.dependencyRoots, '.']);
  const changes = history.changes.flatMap((change) => {
    const { from, to } = change;
    const gone = from !== undefined && from !== to ? [[from, []] as const] : [];
    return to === undefined
      ? gone
      : [
          ...gone,
          [
            to,
            SCRIPT.test(to) && near.has(owner(to)) ? changedLines(...textsOf(history, change)) : [],
          ] as const,
        ];
  });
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
    changes: Object.fromEntries(changes.filter(([path]) => near.has(owner(path)))),
  };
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
