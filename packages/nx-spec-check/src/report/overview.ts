import type { Finding, Report } from './model.js';
import { count } from './words.js';

/** A report on disk that no longer describes the workspace. */
export interface LeftOver {
  readonly folder: string;
  readonly reason: string;
}

/** What a page or a summary shows: one project's report, or those of a whole workspace. */
export interface Overview {
  readonly reports: readonly Report[];
  readonly leftOvers: readonly LeftOver[];
}

/** Findings are the surest news, so they come first. With a left-over report, not all is known. */
export function outcomeOf({ reports, leftOvers }: Overview): Report['outcome'] {
  const outcomes = reports.map(({ outcome }) => outcome);
  if (outcomes.includes('failed')) return 'failed';
  return outcomes.includes('error') || leftOvers.length > 0 || reports.length === 0 ? 'error' : 'passed';
}

export const OUTCOMES = {
  passed: { mark: '✓', label: 'Passed' },
  failed: { mark: '✗', label: 'Failed' },
  error: { mark: '!', label: 'Could not run' },
} as const;

export function headline(overview: Overview): string {
  const { reports, leftOvers } = overview;
  const outcome = outcomeOf(overview);
  const { mark, label } = OUTCOMES[outcome];
  if (outcome === 'failed')
    return `${mark} ${label}: ${count(reports.flatMap(({ findings }) => findings).length, 'finding')}`;
  if (outcome === 'passed' || reports.some((report) => report.outcome === 'error')) return `${mark} ${label}`;
  return leftOvers.length > 0
    ? `${mark} Incomplete: ${count(leftOvers.length, 'report')} out of date`
    : `${mark} No reports`;
}

export function titleOf({ project, target }: Report): string {
  return [project, target].filter(Boolean).join(':') || 'spec-check';
}

export function noticesOf({ notices }: Report): Record<'accepted' | 'baselined' | 'notes', Finding[]> {
  const having = (excuse: Finding['excused']) => notices.filter(({ excused }) => excused === excuse);
  return { accepted: having('accepted'), baselined: having('baseline'), notes: having(undefined) };
}

export const LEFT_OVER_NOTE = 'These results are not shown. Run the target again, or delete the folder.';
