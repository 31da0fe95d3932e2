import { createHook } from 'node:async_hooks';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { makeProject } from './project.js';

/** It is loaded before the probe, so its clock is true and its writing goes unseen. */
const STOPWATCH = `const { openSync, writeSync } = require('node:fs');
  const [log, now] = [openSync(process.env.LOG, 'a'), performance.now.bind(performance)];
  process.stopwatch = (name) => {
    const start = now();
    return () => writeSync(log, JSON.stringify({ name, skipped: now() - start < 190 }) + '\\n');
  };`;

const SLEEP = 'await new Promise((resolve) => setTimeout(resolve, 200));';
const UNWATCHED = `require('node:vm').runInNewContext('Date.now()')`;
const byClock = (clock) => `const start = ${clock}; ${SLEEP} age = ${clock} - start;`;

/**
 * Gives each of these ways to age by 200 ms a test file. The mutant with `&&` dies only where that time is seen to pass.
 * @returns For each way, whether it killed that mutant, and how many of its runs skipped the sleep.
 */
async function measureAges(ways, { top = '', engine } = {}) {
  const tests = Object.values(ways).map((code, at) => [
    `src/${at}.test.js`,
    `${top}
    import { isAlive } from './alive.js';
    let age = 0, stop;
    const { now } = Date;
    beforeAll(() => void (stop = process.stopwatch(${at})));
    it('AC-${at + 1}', async () => {
      ${code}
      stop();
      expect(isAlive(true, age)).toBe(true);
    });`,
  ]);
  const project = makeProject('jest', {
    'stopwatch.cjs': STOPWATCH,
    'src/alive.js': 'export const isAlive = (forever, age) => forever || age < 150;',
    ...Object.fromEntries(tests),
  });
  onTestFinished(project.remove);
  const log = join(project.facts.workspaceRoot, '.git');
  Object.assign(project.facts.test.env, { LOG: log, NODE_OPTIONS: '--require ./stopwatch.cjs' });
  const { matrix } = await project.check({ engine });
  const { cells } = matrix.mutants.find(({ mutator }) => mutator === 'LogicalOperator');
  const runs = readFileSync(log, 'utf8').trim().split('\n').map(JSON.parse);
  const outcome = (at) => {
    return {
      kills: cells.some(
        ({ test, kind }) => kind === 'asserted' && matrix.tests[test].file.endsWith(`/${at}.test.js`),
      ),
      skips: runs.filter(({ name, skipped }) => name === at && skipped).length,
    };
  };
  return Object.fromEntries(Object.keys(ways).map((name, at) => [name, outcome(at)]));
}

function skipAndKill(ways) {
  const outcome = { kills: true, skips: expect.toSatisfy((count) => count > 0) };
  return Object.fromEntries(Object.keys(ways).map((name) => [name, outcome]));
}

/** On Node 22 the probe's async context has marked promises already. */
function canSkip() {
  const hook = createHook({ init() {}, trackPromises: false }).enable();
  const marks = Reflect.ownKeys(Promise.resolve());
  hook.disable();
  return marks.length === 0 || process.version.startsWith('v22.');
}

/** What becomes of the mutant with this replacement, in a project of one source and one test file. */
async function statusOf(replacement, source, tests, { config, files } = {}) {
  const all = {
    'src/a.js': source,
    'src/a.test.js': `import { subject } from './a.js';\n${tests}`,
    ...files,
  };
  const project = makeProject('jest', all, { config });
  onTestFinished(project.remove);
  const { report } = await project.check({ concurrency: 1 });
  return report.mutants.find((mutant) => mutant.replacement === replacement).status;
}

describe.runIf(canSkip())('a Jest test that sleeps', () => {
  const AHEAD = {
    'Date.now': byClock('Date.now()'),
    'a reference to Date.now': byClock('now()'),
    'performance.now': byClock('performance.now()'),
    // A pause of the machine costs an interval some ticks. Were it left behind, it would have none.
    'an interval': `const tick = setInterval(() => (age += 75), 35); ${SLEEP} clearInterval(tick);`,
    'a timer beside it': `setTimeout(() => (age = 200), 160); ${SLEEP}`,
  };

  it('skips the sleep, and finds its timers and clocks gone on', async () => {
    const ways = {
      ...AHEAD,
      'a signal': `const signal = AbortSignal.timeout(160); ${SLEEP} age = signal.aborted ? 200 : 0;`,
      'timers/promises': `const { setTimeout: wait } = require('node:timers/promises');
        wait(160, 0, { ref: false }).then(() => (age = 200));
        await wait(200);`,
      'a timer that is put off': `const timer = setTimeout(() => (age = 0), 700);
        ${SLEEP.repeat(2)}
        age = 200;
        timer.refresh();
        ${SLEEP.repeat(2)}
        clearTimeout(timer);`,
    };
    const outcomes = await measureAges(ways);
    expect(outcomes).toMatchObject(skipAndKill(ways));
  });

  it('does so in jsdom too', async () => {
    const outcomes = await measureAges(AHEAD, { top: '/** @jest-environment jsdom */' });
    expect(outcomes).toMatchObject(skipAndKill(AHEAD));
  });

  it('runs again in full if it reads a clock that cannot go on', async () => {
    const format = `new Intl.DateTimeFormat('en', { minute: 'numeric', second: 'numeric', fractionalSecondDigits: 3 })`;
    const ways = {
      'new Date': byClock('new Date()'),
      hrtime: byClock('process.hrtime().reduce((seconds, nanos) => seconds * 1e3 + nanos / 1e6)'),
      'hrtime.bigint': byClock('Number(process.hrtime.bigint()) / 1e6'),
      uptime: byClock('process.uptime() * 1e3'),
      'an event': byClock(`new Event('now').timeStamp`),
      'a mark': byClock(`performance.mark('now').startTime`),
      Intl: `const format = ${format};
        ${byClock(`format.format().split(':').reduce((minutes, seconds) => minutes * 6e4 + seconds * 1e3)`)}
        age = Math.abs(age);`,
    };
    const outcomes = await measureAges(ways);
    expect(outcomes).toMatchObject(skipAndKill(ways));
  });

  it('earns no kill by a clock that nobody watches', async () => {
    const project = makeProject('jest', {
      'stopwatch.cjs': 'process.now = performance.now.bind(performance);',
      'src/ripe.js': 'export const isRipe = (bought, age) => bought || age > 150;',
      'src/own.test.js': `import { isRipe } from './ripe.js';
        let age;
        it('AC-1', async () => { ${byClock('process.now()')} expect(isRipe(true, age)).toBe(true); });`,
      'src/later.test.js': `import { isRipe } from './ripe.js';
        const start = process.now();
        it('AC-2', async () => { ${SLEEP} expect(isRipe(true, 200)).toBe(true); });
        it('AC-3', () => expect(isRipe(true, process.now() - start)).toBe(true));`,
    });
    onTestFinished(project.remove);
    project.facts.test.env.NODE_OPTIONS = '--require ./stopwatch.cjs';
    const { report } = await project.check();
    expect(report.mutants.find(({ mutator }) => mutator === 'LogicalOperator').status).toBe('survived');
  });

  it.for([
    ["Jest's", 2, 1100, {}],
    ["the engine's", 9, 9000, { timeoutFactor: 1, timeoutMS: 300 }],
  ])('still meets %s time limit', async ([, naps, limit, config]) => {
    const test = `it('AC-1', async () => {
      for (let left = subject(0); left > 0; left--) await new Promise((resolve) => setTimeout(resolve, 600));
      expect(subject(1)).toBeGreaterThan(0);
    }, ${limit});`;
    const source = `export const subject = (tired) => (tired > 0 ? ${naps} : 1);`;
    expect(await statusOf('true', source, test, { config })).toBe('timed-out');
  });

  it('does not meet what the same mutant wrote after a skip', async () => {
    const source = `import { mkdir } from 'node:fs/promises';
      export const subject = async function (keep) { if (keep) await mkdir('archive'); };`;
    const test = `it('AC-1', async () => { ${SLEEP} await expect(subject(false)).resolves.toBeUndefined(); });`;
    expect(await statusOf('true', source, test)).toBe('survived');
  });

  it('earns a later test no kill where only the mutant writes after the skip', async () => {
    const source = `import { appendFileSync } from 'node:fs';
      export const double = (n) => n * 2;
      export function subject(n, debug) { if (debug) appendFileSync('log', ''); return [double(n), new Date()]; }`;
    const tests = `it('AC-1', async () => { ${SLEEP} expect(subject(1, false)[0]).toBe(2); });
      it('AC-2', () => {
        const before = Date.now();
        const [total, at] = subject(2, false);
        expect([total, at >= before]).toEqual([4, true]);
      });`;
    expect(await statusOf('true', source, tests)).toBe('survived');
  });

  it("keeps the test's own mock of a clock where the mutant writes", async () => {
    const source = `import { appendFileSync } from 'node:fs';
      export function subject(debug) { if (debug) appendFileSync('log', ''); return Date.now(); }`;
    const test = `it('AC-1', async () => {
      jest.spyOn(Date, 'now').mockReturnValue(1000);
      expect(subject(false)).toBe(1000);
      ${SLEEP}
    });`;
    expect(await statusOf('true', source, test)).toBe('survived');
  });

  it('runs again in full if the mutant writes just after the last test', async () => {
    const source = `import { appendFileSync } from 'node:fs';
      const wait = require('node:timers/promises').setTimeout;
      export function subject(forever, at) {
        if (forever) return forever;
        wait(15).then(() => appendFileSync('log', ''));
        return new Date() - at < 150;
      }`;
    const test = `it('AC-1', async () => { const at = new Date(); ${SLEEP} expect(subject(true, at)).toBe(true); });`;
    expect(await statusOf('false', source, test)).toBe('killed');
  });

  it('runs again in full if the mutant writes before the sleep', async () => {
    const source = `import { appendFileSync } from 'node:fs';
      export function subject(forever) {
        const at = new Date();
        if (forever) return () => forever;
        appendFileSync('log', '');
        return () => new Date() - at < 150;
      }`;
    const test = `it('AC-1', async () => { const isAlive = subject(true); ${SLEEP} expect(isAlive()).toBe(true); });`;
    expect(await statusOf('false', source, test)).toBe('killed');
  });

  it('earns no kill by a failure that only the watch on the clocks brings about', async () => {
    const test = `const isWatched = () => require('node:util').types.isProxy(Date.now);
      it('AC-1', async () => { expect(subject(false) && isWatched()).toBe(false); ${SLEEP} });`;
    expect(await statusOf('true', 'export const subject = (n) => n > 0;', test)).toBe('survived');
  });

  it('goes on by no more than it slept, where the config hands it the outer `Date`', async () => {
    const files = { 'jest.config.js': 'module.exports = { transform: {}, globals: { Date } };' };
    // Any earlier kill would use up the test's tries.
    const source = `// Stryker disable BlockStatement,EqualityOperator
      export function subject(patient) { let limit = 500; if (patient) limit = 1300; return limit; }`;
    const test = `it('AC-1', async () => { let age; ${byClock('Date.now()').replace('200', '800')} expect(age > subject(false)).toBe(true); });`;
    expect(await statusOf('true', source, test, { files })).toBe('killed');
  });

  const TRACE = `import { appendFileSync } from 'node:fs';
    export function subject(debug) { if (debug) appendFileSync('log', ''); }`;

  it.for([
    [
      'marks',
      `performance.mark('sent');`,
      `const sent = performance.getEntriesByName('sent'); performance.clearMarks();`,
    ],
    [
      'rows',
      `const db = new (process.getBuiltinModule('node:sqlite').DatabaseSync)('test.db');
      db.exec('create table if not exists jobs (name); insert into jobs values (1)');`,
      `const sent = db.prepare('delete from jobs returning name').all(); db.close();`,
    ],
  ])('earns no kill by the %s that a try left where it was kept from writing', async ([, put, take]) => {
    const test = `it('AC-1', async () => { ${put} subject(false); ${take} ${SLEEP} expect(sent).toHaveLength(1); });`;
    expect(await statusOf('true', TRACE, test)).toBe('survived');
  });

  it('earns no kill by what a try left where the skip made it fail', async () => {
    const source = 'export const subject = (n) => n > 0;';
    const test = `it('AC-1', async () => {
      performance.mark('sent');
      const [sent, start] = [performance.getEntriesByName('sent'), ${UNWATCHED}];
      const isPatient = subject(0);
      ${SLEEP}
      if (isPatient) expect(${UNWATCHED} - start).toBeGreaterThan(150);
      performance.clearMarks();
      expect(sent).toHaveLength(1);
    });`;
    expect(await statusOf('n >= 0', source, test)).toBe('survived');
  });

  it('has its kills checked by a control that sleeps in full', async () => {
    const project = makeProject('jest', {
      'src/a.js': `export function remind(wanted) { if (wanted) performance.mark('task'); }`,
      'src/b.js': 'export function stamp(verbose) { if (verbose) return new Date().toISOString(); }',
      'src/a.test.js': `import { remind } from './a.js';
        import { stamp } from './b.js';
        it('AC-1', async () => {
          const [tasks, start] = [performance.getEntriesByName('task'), ${UNWATCHED}];
          remind(false);
          ${SLEEP}
          stamp(false);
          expect(${UNWATCHED} - start > 150 ? tasks : []).toEqual([]);
        });`,
    });
    onTestFinished(project.remove);
    const { report } = await project.check({ concurrency: 1 });
    const stamping = report.mutants.find(
      ({ file, replacement }) => /b\.js$/.test(file) && replacement === 'true',
    );
    expect(stamping.status).toBe('survived');
  });

  it("meets the timers that an environment of the project's own has set", async () => {
    const files = {
      'jest.config.js': `module.exports = { transform: {}, testEnvironment: './environment.cjs' };`,
      'environment.cjs': `module.exports = class NodeEnvironment extends require('jest-environment-node').TestEnvironment {
        constructor(...args) {
          super(...args);
          const [tasks, sent] = [(this.global.tasks = []), (this.global.sent = [])];
          this.tick = setInterval(() => sent.push(...tasks), 150).unref();
        }
        teardown() { clearInterval(this.tick); return super.teardown(); }
      };`,
    };
    const source = 'export function subject(wanted) { if (wanted) tasks.push(1); }';
    const test = `it('AC-1', async () => { subject(false); ${SLEEP} expect(sent).toEqual([]); });`;
    expect(await statusOf('true', source, test, { files })).toBe('killed');
  });

  it('writes only once in a job whose environment has written before it', async () => {
    const project = makeProject('jest', {
      'jest.config.js': `module.exports = { transform: {}, testEnvironment: './environment.cjs' };`,
      'environment.cjs': `require('node:fs').mkdirSync('tmp', { recursive: true });
        module.exports = require('jest-environment-node').TestEnvironment;`,
      // The timer ends the worker.
      'src/a.js': `import { mkdir } from 'node:fs/promises';
        const wait = require('node:timers/promises').setTimeout;
        export async function close(name, keep) { if (keep) { await mkdir(name); wait(5000); } }`,
      'src/a.test.js': `import { close } from './a.js';
        it('AC-1', async () => { await expect(close('one', false)).resolves.toBeUndefined(); });`,
      'src/b.test.js': `import { close } from './a.js';
        it('AC-2', async () => { ${SLEEP} await expect(close('two', false)).resolves.toBeUndefined(); });`,
    });
    onTestFinished(project.remove);
    const { report } = await project.check({ concurrency: 1 });
    expect(report.mutants.find(({ replacement }) => replacement === 'true').status).toBe('survived');
  });

  it.for([
    ['beside work on another thread', `require('node:zlib').gzip('', () => {});`],
    // One of them is due with the sleep, even if the machine pauses before that is set.
    [
      'beside a timer that is due at the same time',
      'for (let ms = 200; ms < 400; ms++) setTimeout(() => {}, ms);',
    ],
    ['after it has written a file', `require('node:fs').writeFileSync('out.txt', '');`],
    ['with the stock engine', '', 'stock'],
  ])('sleeps in full %s', async ([, code, engine]) => {
    const { only } = await measureAges({ only: `${code} ${byClock('Date.now()')}` }, { engine });
    expect(only).toMatchObject({ kills: true, skips: 0 });
  });
});
