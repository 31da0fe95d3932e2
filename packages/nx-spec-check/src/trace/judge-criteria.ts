import { criterionKey } from '../behavioral/selection.js';
import type {
  CriterionReport,
  CriterionStatus,
  FeatureReport,
  Finding,
  TestReport,
} from '../report/model.js';
import type { Criterion, Feature } from '../spec/model.js';
import { citationFor } from './citation-for.js';
import type { CitingTest } from './model.js';

export interface Judged {
  readonly features: FeatureReport[];
  /** What is wrong with the criteria, those of drafts included. */
  readonly complaints: Finding[];
}

/** Criteria x outcomes: a criterion passes when a test that cites it passed, and none failed. */
export function judgeCriteria(features: readonly Feature[], tests: readonly CitingTest[]): Judged {
  const citing = new Map<string, TestReport[]>();
  for (const { id, titles, file, line, status, cites } of tests) {
    const test = { id, title: titles.join(' > '), file, line, status };
    for (const key of cites.map(criterionKey)) {
      if (!citing.has(key)) citing.set(key, []);
      citing.get(key)?.push(test);
    }
  }
  const complaints: Finding[] = [];
  const reports = features.map((feature) => ({
    id: feature.id,
    spec: feature.spec,
    draft: feature.draft,
    criteria: feature.criteria.map((criterion): CriterionReport => {
      const { id, line, text, required, waiver } = criterion;
      const own = citing.get(criterionKey({ feature: feature.id, id })) ?? [];
      const status = statusOf(own);
      const complaint = complaintAbout(
        criterion,
        status,
        own,
        citationFor(features.length > 1 ? feature : undefined, criterion),
      );
      if (complaint)
        complaints.push({ file: feature.spec, line, ...complaint, feature: feature.id, criterion: id });
      return {
        id,
        line,
        text,
        required,
        status,
        tests: own,
        checked: false,
        waived: waiver !== undefined,
        waiver,
        baselined: false,
      };
    }),
  }));
  return { features: reports, complaints };
}

function statusOf(tests: readonly TestReport[]): CriterionStatus {
  if (tests.some(({ status }) => status === 'failed')) return 'failing';
  if (tests.some(({ status }) => status === 'passed')) return 'passed';
  return tests.length > 0 ? 'skipped' : 'untested';
}

const NOT_RUN = {
  skipped: ['is skipped', 'Let the test run: remove its skip, or the "only" that sidelines it.'],
  todo: ['is a todo', 'Write the test.'],
  'expected-failure': [
    'is expected to fail',
    'Make the code meet the criterion, then make this a plain test.',
  ],
} as const;

function complaintAbout(
  { id, required, waiver }: Criterion,
  status: CriterionStatus,
  tests: readonly TestReport[],
  citation: string,
): Finding | undefined {
  const failed = tests.filter((test) => test.status === 'failed');
  const test = failed[0] ?? tests[0];
  const place = test?.file === undefined ? {} : { file: test.file, line: test.line };
  if (status === 'failing') {
    const others = failed.length > 1 ? `, and ${failed.length - 1} more` : '';
    const fix = 'Mend the code, or the test if it misreads the spec.';
    return {
      code: 'failing-criterion',
      message: `${id} has a failing test: "${test?.title}"${others}.`,
      fix,
      ...place,
    };
  }
  // A waiver also stands in for a test, since a manual review leaves none.
  if (status === 'passed' || waiver !== undefined) return undefined;
  if (test) {
    const [what, fix] = NOT_RUN[test.status as keyof typeof NOT_RUN];
    return {
      code: 'skipped-criterion',
      message: `${id} has no test that ran and passed: "${test.title}" ${what}.`,
      fix,
      ...place,
    };
  }
  if (!required) return undefined;
  return {
    code: 'untested-criterion',
    message: `No test cites ${id}.`,
    fix: `Put "${citation}" in the title of a test that checks it.`,
  };
}
