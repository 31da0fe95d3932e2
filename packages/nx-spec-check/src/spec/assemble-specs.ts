import { posix } from 'node:path';
import type { Finding } from '../report/model.js';
import { withUniqueIds } from './feature-name.js';
import { isNamedAsSpec } from './locations.js';
import type { Specs } from './model.js';
import { applyChanges } from './openspec-changes.js';
import type { ParsedSpec } from './parse-spec.js';

const EXPECTED = [
  'Open a list item, heading, paragraph or table row with an ID:',
  '  - AC-1: A refund never exceeds the charge.',
  'Also read: FR-001, REQ-1, a numbered list under "Acceptance Criteria" or "Requirement 1", and',
  '"#### Scenario:" under "### Requirement:". For other IDs, set "idPattern".',
].join('\n');

const MAIN_FILE = /\/(?:spec|requirements)\.md$/i;
const PLANNING_FILE = /\/(?:plan|tasks|design|research|data-model|quickstart|proposal)\.md$/i;

/**
 * Makes one set of features from the Markdown files of a project. `named` holds the paths that the user gave in full.
 * Any other file is a spec only if its name promises criteria or its content has some.
 */
export function assembleSpecs(parsed: readonly ParsedSpec[], named: ReadonlySet<string> = new Set()): Specs {
  const isCompanion = companionsOf(parsed);
  const isPromised = ({ feature }: ParsedSpec) => named.has(feature.spec) || isNamedAsSpec(feature.spec);
  const candidates = parsed.filter((each) => isPromised(each) || !isCompanion(each.feature.spec));
  const isSpec = (each: ParsedSpec) =>
    isPromised(each) || each.format !== undefined || each.findings.length > 0;
  const specs = candidates.filter(isSpec);
  const features = withUniqueIds(applyChanges(specs).map(({ feature }) => feature));
  const findings: Finding[][] = [];
  const notices: Finding[][] = [];
  specs.forEach((each, at) => {
    const label = (finding: Finding) => ({ ...finding, feature: features[at]?.id });
    const isEmpty =
      each.feature.criteria.length + each.findings.length === 0 && !each.delta && isPromised(each);
    (each.feature.draft ? notices : findings).push((isEmpty ? [noCriteria(each)] : each.findings).map(label));
    notices.push(each.notices.map(label));
  });
  // A `spec.md` or `requirements.md` may be a stub that a tool has just made, but its owner should know.
  notices.push(
    candidates.filter((each) => !isSpec(each) && MAIN_FILE.test(each.feature.spec)).map(noCriteria),
  );
  return { features, findings: findings.flat(), notices: notices.flat() };
}

/** The tools keep one spec to a folder. The rest of that folder is about the spec, and repeats its IDs. */
function companionsOf(parsed: readonly ParsedSpec[]): (path: string) => boolean {
  const mains = parsed.filter(({ feature, format }) => format !== undefined && MAIN_FILE.test(feature.spec));
  const formats = new Map(mains.map(({ feature, format }) => [posix.dirname(feature.spec), format]));
  return (path) => {
    const folder = posix.dirname(path);
    const format = formats.get(folder);
    if (/\/(?:checklists|contracts)$/.test(folder)) return formats.get(posix.dirname(folder)) === 'spec-kit';
    if (!format || MAIN_FILE.test(path)) return false;
    return PLANNING_FILE.test(path) || (format !== 'free-form' && posix.basename(folder) !== 'specs');
  };
}

function noCriteria({ feature, format }: ParsedSpec): Finding {
  const message = format
    ? 'Every criterion of this spec is retired.'
    : 'No criteria were recognised in this spec.';
  return { code: 'no-criteria', message, fix: EXPECTED, file: feature.spec, line: 1 };
}
