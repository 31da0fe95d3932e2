import { spawnSync } from 'node:child_process';
import { closeSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageRoot, ToolError } from '../process.mjs';

const TESTS_PER_CRITERION = 10;
const TESTS_PER_FILE = 200;
const BAR = { criteria: 10_000, seconds: 5, megabytes: 1024 };
const REPORT_USAGE =
  'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';

/** For the criterion with a number from 0: its spec, its Markdown, and the title of a test that cites it. */
const SHAPES = {
  'one spec': (at) => ({
    spec: 'orders',
    text: `- **AC-${at + 1}**: An order with \`${at}\` lines is priced as the price list says.\n`,
    title: `orders > AC-${at + 1}: prices an order`,
  }),
  'specs of 20, all from AC-1': (at) => ({
    spec: `feature-${Math.floor(at / 20)}`,
    text: `- **AC-${(at % 20) + 1}**: An order with \`${at}\` lines is priced as the price list says.\n`,
    title: `Feature ${Math.floor(at / 20)} > AC-${(at % 20) + 1}: prices an order`,
  }),
  'OpenSpec, cited by name': (at) => ({
    spec: `capability-${Math.floor(at / 100)}`,
    text: `${at % 5 === 0 ? `### Requirement: Rule ${at}\n` : ''}#### Scenario: Order of ${at} lines\n- **WHEN** it is placed\n- **THEN** it is priced\n`,
    title: `orders > prices an order of ${at} lines`,
  }),
};

/** Times the whole `check --json` command on generated specs and a JUnit report. The arguments are numbers of criteria. */
export default function scale(args) {
  const sizes = args.length > 0 ? args.map(Number) : [2500, 5000, 10_000, 20_000];
  const rows = Object.entries(SHAPES).flatMap(([shape, criterionAt]) =>
    sizes.map((criteria) => ({
      shape,
      criteria,
      tests: criteria * TESTS_PER_CRITERION,
      ...measure(criterionAt, criteria),
    })),
  );
  console.table(rows);
  const slow = rows.filter(
    ({ criteria, seconds, megabytes }) =>
      criteria <= BAR.criteria && (seconds >= BAR.seconds || megabytes >= BAR.megabytes),
  );
  if (slow.length > 0)
    throw new ToolError(
      `Past ${BAR.seconds} s or ${BAR.megabytes} MB: ${slow.map(({ shape }) => shape).join('; ')}`,
      1,
    );
}

function measure(criterionAt, count) {
  const cwd = mkdtempSync(join(tmpdir(), 'scale-'));
  try {
    writeInputs(
      cwd,
      Array.from({ length: count }, (_, at) => criterionAt(at)),
    );
    const output = openSync(join(cwd, 'report.json'), 'w');
    const command = [
      '--import',
      REPORT_USAGE,
      join(packageRoot, 'dist/cli/main.js'),
      'check',
      'specs',
      'junit.xml',
      '--json',
    ];
    const start = performance.now();
    const { status, stderr } = spawnSync(process.execPath, command, {
      cwd,
      stdio: ['ignore', output, 'pipe'],
    });
    const seconds = (performance.now() - start) / 1000;
    closeSync(output);
    if (status !== 0) throw new ToolError(`The check did not pass: ${stderr}`, 1);
    const { features } = JSON.parse(readFileSync(join(cwd, 'report.json'), 'utf8'));
    const right = features
      .flatMap(({ criteria }) => criteria)
      .filter(({ tests }) => tests.length === TESTS_PER_CRITERION);
    if (right.length !== count)
      throw new ToolError(`Only ${right.length} of ${count} criteria got their tests.`, 1);
    const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr);
    return {
      seconds: Number(seconds.toFixed(2)),
      cpuSeconds: Number(((userCPUTime + systemCPUTime) / 1e6).toFixed(2)),
      megabytes: Math.round(maxRSS / 1024),
    };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

function writeInputs(folder, criteria) {
  mkdirSync(join(folder, 'specs'));
  for (const [spec, own] of Map.groupBy(criteria, ({ spec }) => spec))
    writeFileSync(join(folder, 'specs', `${spec}.md`), own.map(({ text }) => text).join(''));
  const titles = criteria.flatMap(({ title }) =>
    Array.from({ length: TESTS_PER_CRITERION }, (_, row) => `${title.replaceAll('>', '&gt;')}, row ${row}`),
  );
  const suites = [
    ...Map.groupBy(titles, (_, at) => `src/part${Math.floor(at / TESTS_PER_FILE)}.test.ts`),
  ].map(([file, own]) => {
    const cases = own.map(
      (title) => `    <testcase classname="${file}" name="${title}" time="0.001">\n    </testcase>\n`,
    );
    return `  <testsuite name="${file}" tests="${own.length}" failures="0" errors="0">\n${cases.join('')}  </testsuite>\n`;
  });
  writeFileSync(
    join(folder, 'junit.xml'),
    `<testsuites name="vitest tests">\n${suites.join('')}</testsuites>\n`,
  );
}
