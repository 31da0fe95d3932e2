import { headline, LEFT_OVER_NOTE, OUTCOMES, titleOf, type Overview } from './overview.js';
import { totalsOf } from './standing.js';
import { firstOf, printLines } from './terminal-lines.js';
import { oneLine, placeOf } from './words.js';

const MAX_FINDINGS = 20;

/** One line for each report, with its findings under it. */
export function renderOverview(overview: Overview, link?: string): string {
  const { reports, leftOvers } = overview;
  return printLines([
    ...reports.flatMap((report) => [
      `${OUTCOMES[report.outcome].mark} ${titleOf(report)}  ${totalsOf(report).join(' · ')}`,
      ...firstOf(report.findings, MAX_FINDINGS, (finding) => [
        `    ${[placeOf(finding), oneLine(finding.message)].filter(Boolean).join('  ')}`,
      ]),
    ]),
    ...leftOvers.map(({ folder, reason }) => `? ${folder} is out of date. ${reason}`),
    ...(leftOvers.length > 0 ? [`    ${LEFT_OVER_NOTE}`] : []),
    ...(reports.length + leftOvers.length === 0
      ? ['Run a check first: "nx run-many -t behavioral-check".']
      : []),
    '',
    [headline(overview), link].filter(Boolean).join(' · '),
  ]);
}
