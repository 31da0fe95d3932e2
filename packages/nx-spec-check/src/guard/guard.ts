import type { Finding } from '../report/model.js';
import { guardBaseline } from './baseline-growth.js';
import type { Comparison } from './comparison.js';
import { guardCriteria } from './criteria.js';
import { guardDisableComments } from './disable-comments.js';
import { guardIgnoreFiles } from './ignore-files.js';
import { guardFiles, guardMutate } from './mutation-scope.js';
import type { History } from './history.js';
import { guardAcceptance, guardNxOptions } from './nx-options.js';
import { guardStrykerConfigs } from './stryker-config.js';

const UNDO = 'Undo this, or have a reviewer accept it with --accept.';

const GUARDS: readonly ((comparison: Comparison) => Finding[])[] = [
  ({ features }) => guardCriteria(features),
  guardFiles,
  guardMutate,
  guardStrykerConfigs,
  guardNxOptions,
  guardIgnoreFiles,
  ({ history }) => guardAcceptance(history),
  ({ history }) => guardDisableComments(history),
  ({ history }) => guardBaseline(history),
];

export interface Guarded {
  readonly findings: readonly Finding[];
  readonly notices: readonly Finding[];
}

/** Every way in which a change makes the checks ask for less. */
export function guard(comparison: Comparison): Finding[] {
  const findings = GUARDS.flatMap((each) => each(comparison));
  // A shared setting is found once for each project, and a deleted spec once for each criterion.
  const distinct = new Map(findings.map((finding) => [JSON.stringify(finding), finding]));
  return [...distinct.values()].map((finding) => ({ ...finding, fix: finding.fix ?? UNDO }));
}

/** Accepted findings become notices, unless it is the workspace's own files that ask for that. */
export function conclude(findings: readonly Finding[], history: History, accept = false): Guarded {
  if (!accept || guardAcceptance(history).length > 0) return { findings, notices: [] };
  return { findings: [], notices: findings.map((finding) => ({ ...finding, excused: 'accepted' })) };
}
