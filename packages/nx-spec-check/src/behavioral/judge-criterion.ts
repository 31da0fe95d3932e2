import type { CellCounts, CriterionReport, Finding, Verdict } from '../report/model.js';
import type { Matrix } from './matrix.js';
import type { Column, Meeting } from './project-matrix.js';
import { checksOnlyPresence, countCells, counted, floorTo, killRateOf, ruleFor, scoreBy } from './rules.js';

const MAX_SURVIVORS = 50;
const WAIVE = 'or waive the criterion in the spec, with a reason';

export interface Bar {
  readonly threshold: number;
  readonly strict: boolean;
}

export interface Judgement {
  readonly fields: Required<
    Pick<CriterionReport, 'verdict' | 'rule' | 'killRate' | 'score' | 'cells' | 'survivors'>
  >;
  readonly complaint?: Pick<Finding, 'code' | 'message' | 'fix'>;
}

export function judgeCriterion(
  id: string,
  column: Column,
  matrix: Matrix,
  { threshold, strict }: Bar,
): Judgement {
  const meetings = counted(column);
  const cells = countCells(meetings);
  const killRate = killRateOf(meetings);
  const usual = ruleFor(column);
  const shallow = checksOnlyPresence(column);
  const byUsual = { ...scoreBy(usual, meetings), ...(shallow && { score: 0 }) };
  const onlyStrict = strict && byUsual.score >= threshold && killRate * 100 < threshold;
  const rule = onlyStrict ? 'own' : usual;
  const { score, blamed } = onlyStrict ? scoreBy(rule, meetings) : byUsual;
  const survivors = blamed.slice(0, MAX_SURVIVORS).map(({ mutant, cell }) => {
    if (cell?.kind !== 'missed') return { mutant: mutant.id };
    return {
      mutant: mutant.id,
      witness: { test: matrix.tests[cell.test]?.id ?? '', before: cell.before, after: cell.after },
    };
  });
  const judged = (verdict: Verdict, code?: string, message = '', fix = ''): Judgement => ({
    fields: {
      verdict,
      rule,
      killRate: Math.round(killRate * 1e4) / 1e4,
      score: floorTo(1, score),
      cells,
      survivors,
    },
    complaint: code === undefined ? undefined : { code, message: `${id} ${message}`, fix },
  });

  const unsound = column.tests.find(({ health }) => health !== 'sound');
  if (unsound || column.tests.length === 0) {
    const title = unsound ? `"${unsound.titles.join(' > ')}"` : 'its test';
    const what =
      unsound?.health === 'flaky' ? 'failed with no mutant active' : "was missing from Stryker's run";
    const fix =
      'Make the test pass every time, also in a copy of the workspace and beside a second run of itself.';
    return judged(
      'inconclusive',
      'inconclusive',
      `could not be judged: ${title} ${what}. ${unsound?.reason ?? ''}`.trim(),
      fix,
    );
  }
  if (matrix.mutants.every(({ state }) => state === 'ignored' || state === 'invalid')) {
    const fix = `Check "mutate" in the Stryker config and the spec's Files section, ${WAIVE}.`;
    return judged('no-coverage', 'no-coverage', 'cannot be proven: there are no mutants to run.', fix);
  }
  if (column.meetings.length === 0) {
    const fix = `Have a test call the real code, check "mutate" and the spec's Files section, ${WAIVE}.`;
    return judged('no-coverage', 'no-coverage', 'is not proven: its tests reach no mutated code.', fix);
  }
  if (meetings.length === 0) {
    return judged(
      'inconclusive',
      'inconclusive',
      'could not be judged: every mutant that it reaches fails on import.',
      `Have a test call the code, ${WAIVE}.`,
    );
  }
  if (cells.asserted === 0 && cells.timedOut > 0 && cells.crashed + cells.missed === 0) {
    return judged(
      'timed-out',
      'timed-out',
      'is not proven: its tests notice mutants only by hanging.',
      `Assert on the result, raise timeoutMS in the Stryker config if an assertion waits for longer than that, ${WAIVE}.`,
    );
  }
  if (cells.asserted === 0) {
    const fix = `Assert on the result. If the code only must not throw, use not.toThrow(), ${WAIVE}.`;
    return judged(
      'survived',
      'weak-criterion',
      `is not proven: ${withoutAssertedKill(cells)}.${wrongLabel(meetings)}`,
      fix,
    );
  }
  if (shallow) {
    const message = 'is not proven: its tests check only that there is a value, or of what type it is.';
    return judged('survived', 'weak-criterion', message, `Assert on the value itself, ${WAIVE}.`);
  }
  if (score >= threshold) return judged('killed');
  const below = `scores ${floorTo(1, score)}%, below ${threshold}%`;
  if (rule === 'evidence') {
    const message = `${below}: its tests saw another value and still passed with ${mutants(cells.missed)}.`;
    return judged(
      'survived',
      'weak-criterion',
      message,
      'Tighten the assertions, so that they fail on the values shown.',
    );
  }
  const who =
    rule === 'own' ? 'its tests reach and do not kill' : "its tests reach and no criterion's tests kill";
  return judged(
    'survived',
    'weak-criterion',
    `${below}: ${who} ${mutants(blamed.length)}.`,
    'Tighten the assertions, or add inputs that tell these mutants apart.',
  );
}

function withoutAssertedKill({ crashed }: CellCounts): string {
  return crashed > 0
    ? 'mutants crash its tests, but none makes an assertion fail'
    : 'no mutant makes an assertion of its tests fail';
}

function wrongLabel(meetings: readonly Meeting[]): string {
  const killers = meetings.flatMap(({ all }) =>
    all.filter(({ cell }) => cell?.kind === 'asserted').map(({ criterion }) => criterion.id),
  );
  const ranked = [...Map.groupBy(killers, (id) => id)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([id]) => id);
  if (ranked.length === 0) return '';
  return ` Its code is killed only by the tests of ${ranked.slice(0, 3).join(', ')}${ranked.length > 3 ? ' and others' : ''}: a label may be wrong.`;
}

function mutants(count: number): string {
  return count === 1 ? '1 mutant' : `${count} mutants`;
}
