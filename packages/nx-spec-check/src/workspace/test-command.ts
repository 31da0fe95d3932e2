import { posix } from 'node:path';
import type { RunnerName } from './model.js';

const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'&;|])+|&&|\|\|?|[;&]/g;
const REDIRECTION = /("[^"]*"|'[^']*')|(?:\s[\d&])?>>?\s*&?[^\s;&|]+/g;
const RUNNER = /^(?:[^=]*node_modules\/.*\/)?(vitest|jest)(?:\.[cm]?js)?$/;
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;
/** These choose what is reported, or would run fewer tests, keep running, or write files. */
const DROPPED =
  /^(?:--|-[uwo]|--(?:no-)?(?:run|ui|ci|json|bail|watch(?:All)?|update(?:Snapshot)?|passWithNoTests|pass-with-no-tests|reporters?|(?:collectC|c)overage[\w.]*|outputFile[\w.]*|changed(?:Since)?|onlyChanged|shard|testResultsProcessor))$/;
const TAKES_VALUE =
  /^--(?:reporters?|outputFile[\w.]*|changedSince|shard|testResultsProcessor|coverage(?:Directory|Reporters|Provider|\.(?:reporter|provider|reportsDirectory)))$/;

/** What a shell command tells its test runner. Paths are relative to where the command starts. */
export interface TestCommand {
  readonly runner: RunnerName;
  readonly cwd: string;
  readonly configFile?: string;
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly runsAgain?: true;
}

/** Finds Vitest or Jest in a command such as `cd web && cross-env TZ=UTC npx jest -c unit.config.js`. */
export function parseTestCommand(command: string): TestCommand | undefined {
  const steps: string[][] = [[]];
  for (const word of command.replace(REDIRECTION, '$1').match(WORD) ?? []) {
    if (/^[&;|]+$/.test(word)) steps.push([]);
    else steps.at(-1)?.push(word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
  }
  const [words, another] = steps.filter((step) => runnerAt(step) >= 0);
  if (!words) return undefined;
  const at = runnerAt(words);
  const runner = RUNNER.exec(words[at] ?? '')?.[1] as RunnerName;
  const earlier = (name: string) => steps.slice(0, steps.indexOf(words)).filter(([first]) => first === name);
  const cwd = posix.join('.', ...earlier('cd').map(([, folder = '.']) => folder));
  const { configFile, args } = readArguments(words.slice(at + 1), runner);
  return {
    runner,
    cwd,
    configFile: configFile && posix.join(cwd, configFile),
    args,
    env: envOf([...earlier('export').flat(), ...words.slice(0, at)]),
    ...(another && { runsAgain: true }),
  };
}

function runnerAt(words: readonly string[]): number {
  return ['cd', 'echo'].includes(words[0] ?? '') ? -1 : words.findIndex((word) => RUNNER.test(word));
}

function envOf(words: readonly string[]): Record<string, string> {
  const env = Object.fromEntries(
    words.map((word) => ASSIGNMENT.exec(word)?.slice(1)).filter((pair) => pair !== undefined),
  );
  const flags = words.includes('node') ? words.slice(words.indexOf('node') + 1) : [];
  return flags.length > 0 ? { ...env, NODE_OPTIONS: [env.NODE_OPTIONS ?? [], flags].flat().join(' ') } : env;
}

function readArguments(words: readonly string[], runner: RunnerName) {
  const rest = words.slice(runner === 'vitest' && /^(?:run|watch|dev)$/.test(words[0] ?? '') ? 1 : 0);
  const args: string[] = [];
  let configFile: string | undefined;
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [flag = '', value] = word.split(/=(.*)/s);
    if (flag === '--config' || flag === '-c') configFile = value ?? rest.shift();
    else if (!DROPPED.test(flag) || (runner === 'jest' && flag === '-w')) args.push(word);
    else if (value === undefined && (TAKES_VALUE.test(flag) || /^(?:\d+|true|false)$/.test(rest[0] ?? '')))
      rest.shift();
  }
  return { configFile, args };
}
