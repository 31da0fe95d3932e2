import { posix } from 'node:path';
import type { NxJsonConfiguration, TargetConfiguration } from '@nx/devkit';
import type { DeclaredProject } from './find-projects.js';
import { BEHAVIORAL_CHECK, SPEC_CHECK } from './names.js';
import { inferredTestTargets } from './test-plugins.js';

export type Input = NonNullable<TargetConfiguration['inputs']>[number];
export type Dependency = NonNullable<TargetConfiguration['dependsOn']>[number];

const TEST_EXECUTOR = /^@nx\/(?:jest:jest|vitest:test|vite:test)$/;
/** In a list, Nx puts the values of the layer below here. */
const SPREAD = '...';

/** What `nx.json` and a project's own files say about its tests and its checks. */
export interface Declared {
  readonly hasTestTarget: boolean;
  readonly testDependsOn: readonly Dependency[];
  readonly testInputs: readonly Input[];
  readonly namedInputs: Readonly<Record<string, readonly Input[]>>;
  /** The configurations of either check. */
  readonly configurations: readonly string[];
  /** Whether an option of either check has a token that stands for the project. */
  readonly namesProject: boolean;
  /** Every value that an option of either check is given, in any configuration. */
  values(option: string): string[];
}

/** Projects that declare the same get the same object, so that what follows from it is worked out once. */
export function declaredIn(
  nxJson: NxJsonConfiguration,
  plugin: string,
): (project: DeclaredProject) => Declared {
  const inferredFor = inferredTestTargets(nxJson);
  const alike = new Map<string, Declared>();
  return (project) => {
    const inferred = inferredFor(project.root);
    const layers = project.layers.map(({ targets, namedInputs }) => [targets, namedInputs]);
    const key = JSON.stringify([inferred, project.testScript, layers]);
    const declared = alike.get(key) ?? readDeclared(project, inferred, nxJson, plugin);
    if (!declared.namesProject) alike.set(key, declared);
    return declared;
  };
}

function readDeclared(
  project: DeclaredProject,
  inferred: readonly string[],
  nxJson: NxJsonConfiguration,
  plugin: string,
): Declared {
  const own = (name: string) => project.layers.flatMap(({ targets }) => targets?.[name] ?? []);
  // A default's `filter` needs the finished graph. Taking every entry can only run or hash too much.
  const defaults = (key: string) => [nxJson.targetDefaults?.[key] ?? []].flat() as TargetConfiguration[];
  const executorStyle = project.layers
    .flatMap(({ targets = {} }) => Object.entries(targets))
    .filter(([, target]) => TEST_EXECUTOR.test(target?.executor ?? ''));
  const candidates = new Set([...inferred, ...executorStyle.map(([name]) => name)]);
  // As at run time, `test` comes before a target that runs end-to-end tests with the same runner.
  const names = candidates.has('test') ? ['test'] : ['test', ...candidates];
  const tests = names.flatMap(own);
  const testDefaults = [...names, ...tests.flatMap(({ executor }) => executor ?? [])].flatMap(defaults);
  const checks = [SPEC_CHECK, BEHAVIORAL_CHECK].flatMap((name) => [
    ...defaults(name),
    ...defaults(`${plugin}:${name}`),
    ...own(name),
  ]);
  const settings = checks.flatMap(({ options, configurations = {} }) => [
    options,
    ...Object.values(configurations),
  ]);

  const ownDependsOn = tests.flatMap(({ dependsOn }) => (dependsOn ? [dependsOn] : []));
  const inherits = ownDependsOn.every((list) => list.includes(SPREAD));
  return {
    hasTestTarget: tests.length > 0 || project.testScript,
    testDependsOn: distinct([
      ...(inherits ? testDefaults.flatMap(({ dependsOn = [] }) => dependsOn) : []),
      ...ownDependsOn.flat(),
    ]).filter((entry) => !isCheck(entry)),
    testInputs: distinct([...testDefaults, ...tests].flatMap(({ inputs = [] }) => inputs)),
    namedInputs: Object.assign({}, nxJson.namedInputs, ...project.layers.map((layer) => layer.namedInputs)),
    configurations: distinct(checks.flatMap(({ configurations = {} }) => Object.keys(configurations))),
    namesProject: JSON.stringify(settings).includes('{project'),
    values: (option) =>
      distinct(settings.flatMap((options) => options?.[option] ?? []))
        .filter((value) => typeof value === 'string')
        .map((value) => withoutTokens(value, project)),
  };
}

/** A test target may wait for a check, which must not then wait for itself. */
function isCheck(entry: Dependency): boolean {
  return [SPEC_CHECK, BEHAVIORAL_CHECK].includes(typeof entry === 'string' ? entry : entry.target);
}

function withoutTokens(value: string, { root, name = posix.basename(root) }: DeclaredProject): string {
  return value
    .replace(/^\{workspaceRoot\}\/?/, '')
    .replaceAll('{projectRoot}', root)
    .replaceAll('{projectName}', name);
}

export function distinct<Value>(values: readonly Value[]): Value[] {
  const byText = new Map<string, Value>();
  for (const value of values)
    if (value !== SPREAD) byText.set(typeof value === 'string' ? `"${value}` : JSON.stringify(value), value);
  return [...byText.values()];
}
