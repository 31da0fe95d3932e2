import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { measureSuite } from './support/accuracy-runs.mjs';
import { flagsIn, RULES, splice } from './support/rules.mjs';
import { SUITES } from './support/suites.mjs';
import { prepareWorkspace, ROOT, write } from './support/workspace.mjs';

/**
 * How often each rule flags the tests of real suites, as they are and once weakened. The arguments name suites.
 * `--rejudge` takes the matrices of the last run, which is enough after a change to a rule.
 */
export default async function accuracy(args) {
  const options = { rejudge: { type: 'boolean' } };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (!values.rejudge) prepareWorkspace();
  const all = [];
  for (const name of positionals.length > 0
    ? positionals
    : Object.keys(SUITES).filter((each) => !SUITES[each].speedOnly)) {
    const path = `matrices/${name}.json`;
    if (!values.rejudge) write(path, await measureSuite(name, SUITES[name]));
    const cases = casesOf(JSON.parse(readFileSync(join(ROOT, path), 'utf8')));
    print(name, cases);
    all.push(...cases.map((each) => ({ ...each, tuned: SUITES[name].tuned })));
  }
  print(
    'The suites that the rule was tuned on',
    all.filter(({ tuned }) => tuned),
  );
  print(
    'The other suites',
    all.filter(({ tuned }) => !tuned),
  );
  print('All suites', all);
}

function casesOf({ features, withAssertions, untouched, weakened }) {
  const flags = flagsIn(features, untouched);
  return [
    ...features[0].criteria.map(({ id }) => ({
      kind: withAssertions.includes(id) ? 'untouched' : 'never had an assertion',
      ...flags(id),
    })),
    ...Object.entries(weakened).flatMap(([kind, { ids, matrix }]) =>
      ids.map((id) => ({ kind, ...flagsIn(features, splice(untouched, matrix, id))(id) })),
    ),
  ];
}

function print(title, cases) {
  const share = (group, rule) => {
    const flagged = group.filter((each) => each[rule]).length;
    return [rule, `${flagged}/${group.length} (${((100 * flagged) / group.length).toFixed(1)}%)`];
  };
  const kinds = [...Map.groupBy(cases, ({ kind }) => kind)];
  console.log(`\n${title}: criteria flagged`);
  console.table(
    Object.fromEntries(
      kinds.map(([kind, group]) => [kind, Object.fromEntries(RULES.map((rule) => share(group, rule)))]),
    ),
  );
}
