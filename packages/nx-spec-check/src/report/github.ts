import { posix } from 'node:path';
import type { Finding, Report } from './model.js';
import { diffOf, sortMutants, tellWitness } from './mutants.js';
import { noticesOf } from './overview.js';
import { clip, visible } from './words.js';

/** GitHub shows ten annotations of each level for a step. More only lengthen the log. */
const MAX_PER_LEVEL = 10;

/**
 * Workflow commands that annotate lines: findings as errors, missed mutants as warnings, and notes.
 * `prefix` leads from the repository's root to the workspace's.
 */
export function renderAnnotations(reports: readonly Report[], prefix = ''): string {
  const levels = {
    error: reports.flatMap(({ findings }) => findings),
    warning: reports.flatMap(survivorsOf),
    notice: reports
      .map(noticesOf)
      .flatMap(({ accepted, notes }) => [
        ...accepted.map((notice) => ({ ...notice, fix: 'A reviewer accepted this.' })),
        ...notes.filter(({ file }) => file !== undefined),
      ]),
  };
  return Object.entries(levels)
    .flatMap(([level, findings]) =>
      findings.slice(0, MAX_PER_LEVEL).map((finding) => command(level, finding, prefix)),
    )
    .join('');
}

/** When a score fails the run rather than a criterion, every survivor has a part in it. */
function survivorsOf(report: Report): Finding[] {
  const { telling, tolerated, unseen } = sortMutants(report);
  const byScore = report.findings.some(({ code }) => code === 'weak-change' || code === 'low-score');
  const others = byScore ? [...tolerated, ...unseen.map((mutant) => ({ mutant, blames: [] }))] : [];
  return [...telling, ...others].map(({ mutant, blames }) => {
    const seen = blames.find(({ witness }) => witness);
    return {
      code: 'surviving mutant',
      message: diffOf(mutant).join('\n'),
      fix: seen?.witness && tellWitness(seen.criterion, seen.witness),
      file: mutant.file,
      line: mutant.start.line,
    };
  });
}

function command(level: string, { code, message, fix, file, line }: Finding, prefix: string): string {
  const properties = Object.entries({
    file: file && posix.join(prefix, file),
    line,
    title: `spec-check ${code}`,
  })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escaped(String(value)).replace(/[:,]/g, encodeURIComponent)}`);
  return `::${level} ${properties.join(',')}::${escaped(clip([message, fix].filter(Boolean).join('\n'), 4000))}\n`;
}

function escaped(text: string): string {
  return text.replaceAll('%', '%25').split(/\r?\n/).map(visible).join('%0A');
}
