import { hash } from 'node:crypto';
import { measure } from '../../../packages/nx-spec-check/dist/index.js';
import { asserting, weaken, WEAKENINGS } from './weaken.mjs';
import { addSuite, traceProject, write } from './workspace.mjs';

const SEED = 1;
const SAMPLE = 30;

/** Measures a suite as it is, and once for each way of weakening a seeded sample of its criteria. */
export async function measureSuite(name, suite) {
  const { project, testFiles } = addSuite(name, suite, 'test');
  const withAssertions = [...testFiles].flatMap(([path, source]) => asserting(source, path));
  const { manifest } = await traceProject(project);
  const untouched = await measure({ project, manifest });

  const weakened = {};
  for (const way of Object.keys(WEAKENINGS)) {
    const rewrite = (chosen) => {
      for (const [path, source] of testFiles) write(path, weaken(source, path, way, new Set(chosen)));
      return traceProject(project);
    };
    const rank = (id) => hash('sha1', `${SEED} ${way} ${id}`);
    // A rewritten test that fails, as `expect(undefined).toBeDefined()` does, fools nobody.
    const green = (await rewrite(withAssertions)).report.features[0].criteria.filter(
      ({ status }) => status === 'passed',
    );
    const ids = green
      .map(({ id }) => id)
      .sort((a, b) => rank(a).localeCompare(rank(b)))
      .slice(0, SAMPLE);
    weakened[way] = { ids, matrix: await measure({ project, manifest: (await rewrite(ids)).manifest }) };
  }
  return { features: manifest.features, withAssertions, untouched, weakened };
}
