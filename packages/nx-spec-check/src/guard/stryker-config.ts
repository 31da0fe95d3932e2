import { posix } from 'node:path';
import { DEFAULTS } from '../defaults.js';
import type { Finding } from '../report/model.js';
import { CONFIG_NAMES } from '../stryker/settings.js';
import type { Comparison, Side } from './comparison.js';
import { configSources, fieldsOf, staticValue } from './static-config.js';
import { changed, longer, lowered, settingFinding, switchedOn, type SettingRule } from './weakening.js';

const OTHER = 'guard-option-changed';
const EXCLUDED = 'guard-mutator-excluded';
/** Settings that cannot change a result, or that the check sets itself. `mutate` is compared by the files it names. */
const HARMLESS =
  /^(?:\$schema|.*_comment|mutate|thresholds\.(?:high|low)|reporters|\w+Reporter\..*|dashboard\..*|concurrency|maxTestRunnerReuse|logLevel|fileLogLevel|allowConsoleColors|packageManager|tempDirName|cleanTempDir|coverageAnalysis|disableBail|incremental(?:File)?|inPlace|ignorePatterns|warnings(?:\..*)?)$/;

/** A hang counts as a kill, so a limit below Stryker's own turns slow survivors into kills. */
function timeout(usual: number): SettingRule {
  const weakens = (before: unknown, after: unknown) =>
    lowered(usual)(after, before) || (lowered(usual)(before, after) && Number(after) < usual);
  return { code: 'guard-timeout-changed', weakens };
}

/** A setting that is not listed counts when it changes at all. */
const RULES = new Map<string, SettingRule>(
  Object.entries({
    // Without it the project's score is not gated, and changed lines are held to the usual threshold.
    'thresholds.break': {
      code: 'guard-threshold-lowered',
      weakens: (before, after) => lowered(DEFAULTS.threshold)(before, after) || (!!before && !after),
    },
    timeoutMS: timeout(DEFAULTS.timeoutMS),
    timeoutFactor: timeout(1.5),
    dryRunTimeoutMinutes: timeout(5),
    'mutator.excludedMutations': { code: EXCLUDED, weakens: longer },
    ignorers: { code: EXCLUDED, weakens: longer },
    checkers: { code: EXCLUDED, weakens: longer },
    ignoreStatic: { code: EXCLUDED, weakens: switchedOn },
    testRunner: {
      code: OTHER,
      weakens: (before, after) =>
        changed(before, after) && ![undefined, 'vitest', 'jest'].includes(after as string),
    },
  } satisfies Record<string, SettingRule>),
);

export interface StrykerConfig {
  /** Absent when the project has none. */
  readonly file?: string;
  /** By dotted name. Absent when the config has to be run to know them. */
  readonly values?: ReadonlyMap<string, unknown>;
}

export function strykerConfigOf({ snapshot, settings }: Side, root: string): StrykerConfig {
  const named = settings.option(root, 'strykerConfig');
  const candidates =
    typeof named === 'string'
      ? [named.replace('{workspaceRoot}/', '').replace('{projectRoot}', root), posix.join(root, named)]
      : CONFIG_NAMES.map((name) => posix.join(root, name));
  const file = candidates
    .map((path) => posix.normalize(path))
    .find((path) => snapshot.read(path) !== undefined);
  if (file === undefined) return { values: new Map() };
  const value = staticValue(snapshot, file);
  return { file, values: value === undefined ? undefined : new Map(dotted(value)) };
}

/** Changes to a project's Stryker config, or to one that it imports. A new config is compared with having none. */
export function guardStrykerConfigs({ before, after, projects }: Comparison): Finding[] {
  return projects.flatMap(({ root, formerRoot }) => {
    const [old, now] = [strykerConfigOf(before, formerRoot), strykerConfigOf(after, root)];
    const file = now.file ?? old.file;
    if (file === undefined) return [];
    if (!old.values || !now.values) {
      const [was, is] = [
        old.file && configSources(before.snapshot, old.file),
        now.file && configSources(after.snapshot, now.file),
      ];
      const message = 'The Stryker config changed, and only running it would tell how.';
      return changed(was, is) ? { code: OTHER, message, file } : [];
    }
    return [...new Set([...old.values.keys(), ...now.values.keys()])].flatMap((name) => {
      const [was, is] = [old.values?.get(name), now.values?.get(name)];
      const { code, weakens } = RULES.get(name) ?? { code: OTHER, weakens: changed };
      return !HARMLESS.test(name) && weakens(was, is) ? settingFinding(code, `"${name}"`, was, is, file) : [];
    });
  });
}

function dotted(value: unknown, prefix = ''): [string, unknown][] {
  return Object.entries(fieldsOf(value)).flatMap(([name, inner]): [string, unknown][] =>
    typeof inner === 'object' && !Array.isArray(inner)
      ? dotted(inner, `${prefix}${name}.`)
      : [[prefix + name, inner]],
  );
}
