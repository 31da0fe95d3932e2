import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { tarball, writeTarball } from '../pack.mjs';
import { ToolError } from '../process.mjs';
import { floorOf } from './support/floor.mjs';
import { onlyCriterion } from './support/label.mjs';
import { SUITES } from './support/suites.mjs';
import { HARDWARE, timedCheck, timedStryker } from './support/timed.mjs';
import { addSuite, prepareWorkspace, ROOT, write } from './support/workspace.mjs';

const USUAL = ['entities', 'date-utils', 'react-clock', 'keyvaluecache', 'date-utils-jest', 'redux-toolkit'];

/**
 * Times five ways to mutate the suites that the arguments name, with a criterion for each outermost describe.
 * The way with one Stryker run per criterion is timed on `--criteria` of them, evenly spaced, and scaled to all.
 * `--quick` leaves that way out, and `engine: stock`. Ours and plain Stryker take turns for `--rounds`, and the round
 * with the median ratio is shown.
 */
export default async function speed(args) {
  const options = {
    criteria: { type: 'string', default: '1' },
    rounds: { type: 'string', default: '3' },
    quick: { type: 'boolean' },
  };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  writeTarball();
  prepareWorkspace(tarball);
  console.log(HARDWARE);
  const ratios = [];
  const unequal = [];
  for (const name of positionals.length > 0 ? positionals : USUAL) {
    const { project, testFiles } = addSuite(name, SUITES[name], 'describe');
    const rounds = await takeTurns(project, Number(values.rounds));
    const { ours, plain, ratio } = rounds[Math.floor((rounds.length - 1) / 2)];
    const ways = {
      ours,
      'plain Stryker': plain,
      floor: { seconds: await floorOf(project, ours.matrix) },
    };
    if (!values.quick) {
      ways['ours, engine: stock'] = await timedCheck(project, '--engine=stock');
      ways['Stryker per criterion'] = await perCriterion(
        project,
        testFiles,
        ours.report,
        Number(values.criteria),
      );
    }
    const { criteria } = ours.report.features[0];
    console.log(
      `\n${name}: ${criteria.length} criteria, ${ours.matrix.tests.length} tests, ${ours.report.mutation.total} mutants`,
    );
    const row = ({ seconds, megabytes }) => ({
      seconds: +seconds.toFixed(1),
      'over ours': +(seconds / ours.seconds).toFixed(1),
      MB: megabytes,
    });
    console.table(Object.fromEntries(Object.entries(ways).map(([way, usage]) => [way, row(usage)])));
    console.log('Plain Stryker over ours, in each round:', ...rounds.map((round) => round.ratio.toFixed(1)));
    ratios.push({ runner: project.test.runner, ratio });
    if (values.quick) continue;
    const stock = new Set(results(ways['ours, engine: stock'].report));
    const warm = new Set(rounds.flatMap((round) => results(round.ours.report)));
    const differences = [...warm].filter((result) => !stock.has(result));
    console.log(`${differences.length} verdicts and statuses differ from engine: stock`, ...differences);
    unequal.push(...differences);
  }
  for (const [runner, all] of Map.groupBy(ratios, (each) => each.runner)) {
    const mean = all.reduce((product, { ratio }) => product * ratio, 1) ** (1 / all.length);
    console.log(
      `${runner}: ${mean.toFixed(2)} times as fast as plain Stryker (geometric mean of ${all.length})`,
    );
  }
  if (unequal.length > 0) throw new ToolError('The two engines disagree.');
}

/** Gives the rounds by rising ratio. Taking turns has a change in load meet both sides. */
async function takeTurns(project, count) {
  const rounds = [];
  while (rounds.length < count) {
    const [ours, plain] = [await timedCheck(project), await timedStryker(project)];
    rounds.push({ ours, plain, ratio: plain.seconds / ours.seconds });
  }
  return rounds.sort((a, b) => a.ratio - b.ratio);
}

function results({ features, mutants }) {
  return [
    ...features[0].criteria.map(({ id, verdict }) => `${id} ${verdict}`),
    ...mutants.map(({ id, status }) => `${id} ${status === 'timed-out' ? 'killed' : status}`),
  ];
}

async function perCriterion(project, testFiles, { features: [{ criteria }] }, wanted) {
  const count = Math.min(wanted, criteria.length);
  const usage = { seconds: 0, megabytes: 0 };
  for (let at = 0; at < count; at++) {
    const { id } = criteria[Math.floor(((at + 0.5) * criteria.length) / count)];
    for (const [path, source] of testFiles) {
      if (source.includes(`'${id}: '`)) write(path, onlyCriterion(source, path, id));
      else rmSync(join(ROOT, path), { force: true });
    }
    const { seconds, megabytes } = await timedStryker(project);
    usage.seconds += (seconds * criteria.length) / count;
    usage.megabytes = Math.max(usage.megabytes, megabytes);
  }
  return usage;
}
