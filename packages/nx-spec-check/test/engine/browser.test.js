import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { findChromium } from '../../../../tools/chromium.mjs';
import { checkProject, makeProject } from './project.js';

const CONFIG = `import { playwright } from '@vitest/browser-playwright';
const provider = playwright({ launchOptions: { executablePath: ${JSON.stringify(findChromium())} } });
export default {
  test: { browser: { enabled: true, headless: true, provider, instances: [{ browser: 'chromium' }] } },
};`;
const HEAD = `import { expect, it, vi } from 'vitest';
import { page } from 'vitest/browser';
const soon = { timeout: 300 };`;

it('browser mode gets no probe, and a check of the page may wait out its test', async () => {
  const { report, verdicts } = await checkProject('vitest', {
    'vitest.config.mjs': CONFIG,
    'stryker.config.json': JSON.stringify({ timeoutMS: 2000 }),
    'src/greet.js': 'export function greet(node, text) { node.append(text); }',
    'src/page.test.js': `${HEAD}
      import { greet } from './greet.js';
      it('AC-1', { timeout: 12_000 }, async () => {
        greet(document.body, 'Hello');
        await expect.element(page.getByText('Hello')).toBeVisible();
      });`,
  });
  expect(verdicts).toEqual({ 'AC-1': 'killed' });
  expect(report.notices).toMatchObject([
    { code: 'stock-engine', message: expect.stringContaining('browser mode') },
  ]);
});

const FAILURES = {
  "await expect.element(page.getByText('absent'), soon).toBeVisible()": 'asserted',
  "await expect.element(document.body, soon).toHaveTextContent('absent')": 'asserted',
  "expect(document.body).toHaveClass('absent')": 'asserted',
  "page.getByText('absent').element()": 'asserted',
  "expect(1).toMatchInlineSnapshot('2')": 'asserted',
  'expect.assertions(1)': 'asserted',
  'expect(vi.fn()).toHaveBeenCalled()': 'asserted',
  'check()': 'asserted',
  "await page.getByText('absent').click(soon)": 'timed-out',
  "fail('Error')": 'crashed',
  "fail('AssertionError')": 'crashed',
  "await expect.poll(() => fail('Error'), soon).toBe(1)": 'crashed',
  'await expect.poll(() => new Promise(() => {}), soon).toBe(1)': 'timed-out',
  'await vi.waitFor(() => new Promise(() => {}), soon)': 'timed-out',
  'await expect.poll(() => null.size, soon).toBe(1)': 'crashed',
};

it("in a browser, a failed check is told from the product's crash", ({ onTestFinished }) => {
  const { facts, remove } = makeProject('vitest', {
    'vitest.config.mjs': CONFIG,
    'src/fail.js': 'export function fail(name) { throw Object.assign(new Error(), { name }); }',
    'test/check.js': 'export function check() { throw new Error(); }',
    'src/all.test.js': [
      `${HEAD} import { fail } from './fail.js'; import { check } from '../test/check.js';`,
      ...Object.keys(FAILURES).map((code, at) => `it('${at}', async () => { ${code} });`),
    ].join('\n'),
  });
  onTestFinished(remove);
  const folders = { root: facts.workspaceRoot, project: join(facts.workspaceRoot, facts.root) };
  const script = `import { createVitest } from 'vitest/node';
    import { vitestFailures } from ${JSON.stringify(new URL('../../dist/runners/foreign/vitest.js', import.meta.url))};
    const ctx = await createVitest('test', { watch: false, update: 'none', reporters: [{}] }, { logLevel: 'silent' });
    await ctx.start();
    console.log('\\n' + JSON.stringify(vitestFailures({ ctx }, ${JSON.stringify(folders)})));
    await ctx.close();
    process.exit(0);`;
  const printed = execFileSync(process.execPath, ['--input-type=module', '-e', script], {
    cwd: folders.project,
    encoding: 'utf8',
    stdio: 'pipe',
  });
  const { failures } = JSON.parse(printed.trim().split('\n').at(-1));
  const codes = Object.keys(FAILURES);
  expect(Object.fromEntries(failures.map(({ status }, at) => [codes[at], status]))).toEqual(FAILURES);
});
