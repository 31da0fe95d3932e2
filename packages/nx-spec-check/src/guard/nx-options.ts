import { DEFAULTS } from '../defaults.js';
import type { Finding } from '../report/model.js';
import type { Comparison } from './comparison.js';
import { rootsOf, type History } from './history.js';
import { nxSettings, settingFor } from './nx-settings.js';
import { fieldsOf, listOf } from './static-config.js';
import {
  changed,
  lowered,
  narrower,
  settingFinding,
  switchedOff,
  switchedOn,
  type SettingRule,
} from './weakening.js';

const OTHER = 'guard-option-changed';
const NARROWER = 'guard-option-narrower';
/** These change how a result is reached or shown, never the result. `accept` has a check of its own. */
const HARMLESS = ['concurrency', 'engine', 'incremental', 'witnesses', 'accept'];

/** An option that is not listed counts when it changes at all. */
const RULES = new Map<string, SettingRule>(
  Object.entries({
    threshold: { code: 'guard-threshold-lowered', weakens: lowered(DEFAULTS.threshold) },
    strict: { code: OTHER, weakens: switchedOff },
    mutateDependencies: { code: OTHER, weakens: switchedOff },
    specs: { code: NARROWER, weakens: narrower },
    junit: { code: NARROWER, weakens: narrower },
    idPattern: { code: NARROWER, weakens: changed },
    feature: { code: NARROWER, weakens: switchedOn },
    ac: { code: NARROWER, weakens: switchedOn },
    shard: { code: NARROWER, weakens: switchedOn },
    testTimeout: {
      code: 'guard-timeout-changed',
      weakens: (before, after) => lowered(DEFAULTS.testTimeout)(after, before),
    },
    plan: { code: OTHER, weakens: switchedOn },
    // With too few inputs Nx replays an old pass. "..." keeps the inferred ones.
    inputs: { code: OTHER, weakens: (before, after) => !!after && narrower(before ?? ['...'], after) },
  } satisfies Record<string, SettingRule>),
);
/** A project that had no spec is free to say where its specs and results are. */
const SET_UP = ['specs', 'junit', 'idPattern', 'strykerConfig'];

/** Changes to the plugin's entry in nx.json, and to the options of its targets. */
export function guardNxOptions(comparison: Comparison): Finding[] {
  const { before, after, projects } = comparison;
  const findings = projects.flatMap(({ root, formerRoot, wasGated }) => {
    const [old, now] = [before.settings.of(formerRoot), after.settings.of(root)];
    return [...now, ...old].flatMap((setting) => {
      const { target, variant, name } = setting;
      if (HARMLESS.includes(name) || (!wasGated && SET_UP.includes(name))) return [];
      const [was, is] = [settingFor(old, setting), settingFor(now, setting)];
      const { code, weakens } = RULES.get(name) ?? { code: OTHER, weakens: changed };
      if (!weakens(was?.value, is?.value)) return [];
      const title = `"${name}" of ${target}${variant && ` (${variant})`}`;
      const file = [is, was].find((each) => each && each.file !== 'nx.json')?.file ?? 'nx.json';
      return settingFinding(code, title, was?.value, is?.value, file);
    });
  });
  return [...findings, ...guardPlugin(comparison)];
}

function guardPlugin({ before, after }: Comparison): Finding[] {
  const [old, now] = [before, after].map(({ settings }) =>
    settings.plugins.map(({ options, include, exclude }) => ({
      ...fieldsOf(options),
      ...(listOf(include).length > 0 && { include }),
      ...(listOf(exclude).length > 0 && { exclude }),
    })),
  );
  const file = 'nx.json';
  if (!old?.length || !changed(old, now)) return [];
  if (!now?.length) return [{ code: 'guard-plugin-changed', message: 'The plugin was removed.', file }];
  const show = (entries: object[]) => (entries.length === 1 ? entries[0] : entries);
  return [settingFinding('guard-plugin-changed', "The plugin's options", show(old), show(now), file)];
}

/** Files that set `accept`, whether the change added it or not. */
export function guardAcceptance({ after }: History): Finding[] {
  const settings = nxSettings(after);
  return rootsOf(after)
    .flatMap(settings.of)
    .filter(({ name, value }) => name === 'accept' && value)
    .map(({ file }) => ({
      code: 'guard-self-accepted',
      message: '"accept" is set in a file, where a change could accept itself.',
      fix: 'Remove it. A reviewer passes --accept on the command line.',
      file,
    }));
}
