import { posix } from 'node:path';
import type { MutantResult, MutantStatus, MutationTestResult } from 'mutation-testing-report-schema/api';
import type { CriterionRef } from '../spec/model.js';
import { memoize } from '../trace/memoize.js';
import type { MutantReport, Report } from './model.js';
import { sortMutants, tellWitness, UNSEEN_NOTE } from './mutants.js';
import { clip, oneLine } from './words.js';

/** The text of each mutated file, by path. */
export type Sources = ReadonlyMap<string, string>;

const STATUSES: Record<MutantReport['status'], MutantStatus> = {
  killed: 'Killed',
  survived: 'Survived',
  'timed-out': 'Timeout',
  'no-coverage': 'NoCoverage',
  error: 'RuntimeError',
  ignored: 'Ignored',
};
const LANGUAGES: [RegExp, string][] = [
  [/^\.[cm]?tsx?$/, 'typescript'],
  [/^\.(?:html?|vue|svelte)$/, 'html'],
];

export function criterionName({ feature, id }: CriterionRef): string {
  return `${feature}/${id}`;
}

/** The report in Stryker's standard form. Criteria stand where tests do, so a viewer shows which of them kill a mutant. */
export function toMutationJson(report: Report, sources: Sources): MutationTestResult {
  const reasons = reasonsFor(report);
  // There can be millions of mentions of a few thousand names.
  const namesIn = memoize((feature: string) => memoize((id: string) => criterionName({ feature, id })));
  const nameOf = ({ feature, id }: CriterionRef) => namesIn(feature)(id);
  const result = (mutant: MutantReport): MutantResult => ({
    id: mutant.id,
    mutatorName: mutant.mutator,
    replacement: mutant.replacement,
    location: { start: mutant.start, end: mutant.end },
    status: STATUSES[mutant.status],
    statusReason: mutant.reason ?? reasons.get(mutant.id),
    coveredBy: mutant.reachedBy.map(nameOf),
    killedBy: mutant.killedBy.map(nameOf),
  });
  const files = [...Map.groupBy(report.mutants ?? [], ({ file }) => file)].map(([file, mutants]) => {
    const language = LANGUAGES.find(([pattern]) => pattern.test(posix.extname(file)))?.[1] ?? 'javascript';
    return [file, { language, source: sources.get(file) ?? '', mutants: mutants.map(result) }] as const;
  });
  return {
    schemaVersion: '2',
    thresholds: { high: 80, low: 60 },
    framework: { name: 'nx-spec-check' },
    files: Object.fromEntries(files),
    testFiles: criteriaAsTests(report, nameOf),
  };
}

function criteriaAsTests(
  { features, mutants = [] }: Report,
  nameOf: typeof criterionName,
): MutationTestResult['testFiles'] {
  const elsewhere = new Set<string>();
  for (const { reachedBy } of mutants) for (const ref of reachedBy) elsewhere.add(nameOf(ref));
  const own = features.map(({ id: feature, spec, criteria }) => {
    const tests = criteria.map(({ id, text }) => {
      elsewhere.delete(criterionName({ feature, id }));
      return { id: criterionName({ feature, id }), name: `${id} ${clip(oneLine(text), 120)}` };
    });
    return [spec, { tests }] as const;
  });
  // A root-level spec is cited here, and reported with the workspace.
  const shared = { tests: [...elsewhere].map((id) => ({ id, name: id })) };
  return Object.fromEntries(elsewhere.size > 0 ? [...own, ['root-level specs', shared]] : own);
}

function reasonsFor(report: Report): Map<string, string> {
  const { telling, tolerated, unseen } = sortMutants(report);
  const witnessed = [...telling, ...tolerated].flatMap(({ mutant, blames }) => {
    const seen = blames.find(({ witness }) => witness);
    return seen?.witness ? [[mutant.id, tellWitness(seen.criterion, seen.witness)] as const] : [];
  });
  return new Map([...witnessed, ...unseen.map(({ id }) => [id, `Unseen: it ${UNSEEN_NOTE}.`] as const)]);
}
