import { posix } from 'node:path';

export const REPORTS_ROOT = 'reports/spec-check';
/** The name and the root of the project that stands for the whole workspace. */
export const WORKSPACE_PROJECT = 'spec-check-workspace';
export const TARGETS = ['spec-check', 'behavioral-check'] as const;

export type Target = (typeof TARGETS)[number];

export function reportFolder(projectRoot: string, target: string): string {
  return posix.join(REPORTS_ROOT, projectRoot, target);
}
