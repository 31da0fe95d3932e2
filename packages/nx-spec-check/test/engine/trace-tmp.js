import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { Bench } from '../../dist/stryker/probed/bench.js';
export async function traceProject(f, cite) {
  const cwd = f.workspaceRoot + '/' + f.root;
  const b = new Bench({
    runner: f.test.runner,
    stock: false,
    scratch: '/tmp',
    root: f.workspaceRoot,
    hidden: [],
    stockOptions: {},
    cwd,
    origin: f.workspaceRoot,
    env: {},
    nodeArgs: [],
  });
  const tests = [];
  for (const file of Object.keys((await b.list()).lanes).sort()) {
    const r = await b.run({ file, survey: true }, () => 60000, true);
    if (r.result.fault) console.log(file, r.result.fault);
    const seen = {};
    r.result.titles?.forEach((titles, index) => {
      const rel = relative(f.workspaceRoot, file),
        k = titles.join();
      const cites = (cite ? cite(rel, titles) : (k.match(/AC-\d+/g) ?? [])).map((id) => ({
        feature: 'lib',
        id,
      }));
      const namesakes = seen[k] ?? 0;
      seen[k] = namesakes + 1;
      const o = r.observations.get(index);
      if (cites.length)
        tests.push({
          id: rel + ':0#' + index,
          file: rel,
          index,
          titles,
          namesakes,
          cites,
          status: o?.status === 'passed' ? 'passed' : 'skipped',
        });
    });
  }
  await b.close();
  const criteria = [...new Set(tests.flatMap((t) => t.cites.map((c) => c.id)))].map((id) => ({
    id,
    line: 1,
    text: '',
    required: true,
  }));
  const features = [{ id: 'lib', spec: 'SPEC.md', draft: false, files: [], criteria }];
  return {
    manifest: { features, tests },
    report: {
      outcome: 'passed',
      findings: [],
      notices: [],
      features: [
        {
          ...features[0],
          criteria: criteria.map((c) => ({
            ...c,
            status: tests.every((t) => t.cites[0].id !== c.id || t.status === 'passed')
              ? 'passed'
              : 'failing',
          })),
        },
      ],
    },
  };
}
