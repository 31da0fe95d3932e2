import { posix } from 'node:path';
import picomatch from 'picomatch';
import { TARGETS } from '../report/folders.js';
import type { Snapshot } from './history.js';
import { fieldsOf, listOf, staticValue } from './static-config.js';

/** The package may be installed under an alias, or loaded from a folder. */
const OUR_PLUGIN = /spec-check(?:\/|$)/;
const OUR_EXECUTOR = /spec-check:([\w-]+)$/;
/** What a target can set beside its options, and that changes what is checked. */
const TARGET_FIELDS = ['executor', 'command', 'inputs', 'defaultConfiguration'];

/** One value that Nx hands to one of our targets. */
export interface Setting {
  readonly target: string;
  /** The configuration or filter under which it holds. Empty when it always does. */
  readonly variant: string;
  readonly name: string;
  readonly value: unknown;
  readonly file: string;
}

export interface NxSettings {
  /** Our entries in `plugins`. */
  readonly plugins: readonly Record<string, unknown>[];
  /** From the weakest source to the strongest. */
  of(root: string): Setting[];
  /** An option that holds for a project. Its two targets share theirs. */
  option(root: string, name: string): unknown;
}

/** Reads the files that Nx would merge. Nx itself can only tell how they stand today. */
export function nxSettings(snapshot: Snapshot): NxSettings {
  const json = (path: string) => fieldsOf(staticValue(snapshot, path));
  const nxJson = json('nx.json');
  const defaults = fieldsOf(nxJson['targetDefaults']);
  const plugins = listOf(nxJson['plugins'])
    .map((entry) => (typeof entry === 'string' ? { plugin: entry } : fieldsOf(entry)))
    .filter(({ plugin }) => OUR_PLUGIN.test(String(plugin)));
  const shared = [...new Set([...TARGETS, ...Object.keys(defaults).filter(isOurs)])].flatMap((target) =>
    listOf(defaults[defaultsKey(Object.keys(defaults), target)]).flatMap((entry) =>
      flatten(target, entry, 'nx.json'),
    ),
  );
  const declared = (targets: unknown, file: string) =>
    Object.entries(fieldsOf(targets))
      .filter(([name, target]) => isOurs(name) || OUR_EXECUTOR.test(String(fieldsOf(target)['executor'])))
      .flatMap(([name, target]) => flatten(name, target, file));
  const of = (root: string) => {
    const [packageFile, projectFile] = [posix.join(root, 'package.json'), posix.join(root, 'project.json')];
    const { scripts, nx } = json(packageFile);
    // Nx makes a target of each script, though in the root's manifest only when that has an "nx" field.
    const commands = Object.entries(root === '.' && !nx ? {} : fieldsOf(scripts))
      .filter(([name]) => TARGETS.some((target) => target === name))
      .flatMap(([name, command]) => flatten(name, { command }, packageFile));
    return [
      ...shared,
      ...commands,
      ...declared(fieldsOf(nx)['targets'], packageFile),
      ...declared(json(projectFile)['targets'], projectFile),
    ];
  };
  const option = (root: string, name: string) =>
    of(root).findLast((each) => each.name === name && each.variant === '')?.value;
  return { plugins, of, option };
}

export function settingFor(
  settings: readonly Setting[],
  { target, variant, name }: Pick<Setting, 'target' | 'variant' | 'name'>,
): Setting | undefined {
  const named = settings.filter((each) => each.target === target && each.name === name);
  return named.findLast((each) => each.variant === variant) ?? named.findLast((each) => each.variant === '');
}

function isOurs(target: string): boolean {
  return !OUR_EXECUTOR.test(target) && TARGETS.some((name) => target.startsWith(name));
}

/** Nx takes the defaults of the executor, or else of the name, or else of the longest glob. */
function defaultsKey(keys: readonly string[], target: string): string {
  return (
    keys.find((key) => OUR_EXECUTOR.exec(key)?.[1] === target) ??
    keys.find((key) => key === target) ??
    keys.toSorted((a, b) => b.length - a.length).find((key) => key && picomatch.isMatch(target, key)) ??
    target
  );
}

function flatten(target: string, config: unknown, file: string): Setting[] {
  const { options, configurations, filter, ...rest } = fieldsOf(config);
  const scope = filter === undefined ? '' : JSON.stringify(filter);
  const settings = (values: object, variant: string) =>
    Object.entries(values).map(([name, value]): Setting => ({ target, variant, name, value, file }));
  const isInferred = ({ name, value }: Setting) => name === 'executor' && OUR_EXECUTOR.test(String(value));
  return [
    ...settings(rest, scope).filter((each) => TARGET_FIELDS.includes(each.name) && !isInferred(each)),
    ...settings(fieldsOf(options), scope),
    ...Object.entries(fieldsOf(configurations)).flatMap(([name, values]) =>
      settings(fieldsOf(values), scope + name),
    ),
  ];
}
