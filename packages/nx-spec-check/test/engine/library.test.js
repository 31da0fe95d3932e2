import { execFile } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { classifyVerdict, planBehavioralCheck } from '../../dist/index.js';
import { makeProject } from './project.js';

const manual = readFileSync(join(import.meta.dirname, '../../../../docs/library.md'), 'utf8');

it("runs the manual's loop, whose kill rates are those of the one run", async ({ onTestFinished }) => {
  const project = makeProject('vitest', {
    'loop.mjs': /```js\n(.*?)```/s.exec(manual)[1],
    'src/price.js': `export const RATE = 1 + 1;
      export function price(unit, count) { return count > 9 ? unit * count - RATE : unit * count; }
      export const leaking = () => 3;
      export const unchecked = (n) => n + 1;`,
    'src/price.test.js': `import { EventEmitter } from 'node:events';
      import { leaking, price, unchecked } from './price.js';
      it('AC-1 strong', () => {
        unchecked(1);
        expect([price(2, 9), price(2, 10), EventEmitter.defaultMaxListeners]).toEqual([18, 18, 10]);
        // A failure here leaves what no sweep restores, and the loop can take no kill back.
        EventEmitter.defaultMaxListeners = 3;
        expect(leaking()).toBe(3);
        EventEmitter.defaultMaxListeners = 10;
      });
      it('AC-2 weak', () => { expect(price(2, 10)).toBeGreaterThan(1); });`,
  });
  onTestFinished(project.remove);
  const { workspaceRoot } = project.facts;
  symlinkSync(join(import.meta.dirname, '../..'), join(workspaceRoot, 'node_modules/nx-spec-check'));

  const { stdout } = await promisify(execFile)(process.execPath, ['loop.mjs'], {
    cwd: join(workspaceRoot, 'lib'),
  });
  const { criteria, manifest, matrix } = await project.check();
  const looped = Object.values(JSON.parse(stdout).lib);
  expect(looped.map(({ verdict }) => verdict)).toEqual(['killed', 'survived']);
  for (const { acName, killRate } of looped) expect(killRate).toBeCloseTo(criteria[acName].killRate, 4);

  const whole = { matrix, features: manifest.features };
  const judged = planBehavioralCheck(manifest).map((plan) => classifyVerdict(plan, [], whole).verdict);
  expect(judged).toEqual([criteria['AC-1'].verdict, criteria['AC-2'].verdict]);
});
