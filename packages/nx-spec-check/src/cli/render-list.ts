import type { FeatureReport, Finding, Report } from '../report/model.js';
import { indented, printLines, type Line, type Style } from '../report/terminal-lines.js';
import type { TerminalOptions } from '../report/terminal.js';
import { clip, count, oneLine, placeOf } from '../report/words.js';

const ID_WIDTH = 60;
const TEXT_WIDTH = 80;

/** The criteria with their lines. No test has run, so none of them has a mark. */
export function renderList({ features, findings, notices }: Report, { color }: TerminalOptions = {}): string {
  const criteria = features.flatMap((feature) => feature.criteria);
  const optional = criteria.filter(({ required }) => !required).length;
  const totals = [
    `${count(criteria.length, 'criterion', 'criteria')} in ${count(features.length, 'spec')}`,
    optional > 0 ? `${optional} optional` : [],
    findings.length > 0 ? count(findings.length, 'finding') : [],
  ];
  return printLines(
    [
      ...features.flatMap(featureLines),
      ...notices.flatMap((notice) => remarkLines(notice, '!', 'yellow')),
      ...findings.flatMap((finding) => remarkLines(finding, '✗', 'red')),
      totals.flat().join(' · '),
    ],
    color,
  );
}

function featureLines({ id, spec, draft, criteria }: FeatureReport): Line[] {
  const width = criteria.reduce((widest, each) => Math.min(ID_WIDTH, Math.max(widest, each.id.length)), 0);
  const digits = String(criteria.at(-1)?.line).length;
  const rows = criteria.map(({ id, line, text, required, waived }) => {
    const marks = `${required ? '' : '(optional) '}${waived ? '(waived) ' : ''}`;
    return `  ${String(line).padStart(digits)}  ${id.padEnd(width)}  ${marks}${clip(oneLine(text), TEXT_WIDTH)}`;
  });
  return [{ text: `${id}  ${spec}${draft ? '  (draft)' : ''}`, style: 'bold' }, ...rows, ''];
}

function remarkLines(finding: Finding, mark: string, style: Style): Line[] {
  const text = [mark, placeOf(finding), finding.message].filter((part) => part !== '').join(' ');
  return [{ text, style }, ...indented(finding.fix ?? '', '  '), ''];
}
