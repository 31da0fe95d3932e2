import { criterionKey } from '../behavioral/selection.js';
import { isTestCode } from '../behavioral/test-code.js';
import { linesOf } from '../lines.js';
import type { Finding } from '../report/model.js';
import { clip } from '../report/words.js';
import { memoize } from '../trace/memoize.js';
import type { CitingTest } from '../trace/model.js';
import { matchLines } from './changed-lines.js';
import { aboutCriterion, pairCriteria, wording, type FeaturePair } from './criteria.js';
import { formerPaths, touchedPaths, type History } from './history.js';
import { testSpans } from './test-span.js';

/** Criteria whose words changed while none of their tests did: the spec may have been bent to fit the code. */
export function findSuspects(
  history: History,
  features: readonly FeaturePair[],
  tests: readonly CitingTest[],
): Finding[] {
  const wasEdited = editedTests(history);
  return pairCriteria(features).flatMap(({ old, now }) => {
    if (!old || !now || old.feature.draft || now.feature.draft) return [];
    if (wording(old.criterion) === wording(now.criterion)) return [];
    const key = criterionKey({ feature: now.feature.id, id: now.criterion.id });
    const own = tests.filter(({ cites }) => cites.some((ref) => criterionKey(ref) === key));
    if (own.some(wasEdited) || (own.length === 0 && !now.criterion.required)) return [];
    const what = `is suspect: its text changed, and none of its tests did. It read: "${clip(wording(old.criterion), 200)}"`;
    const fix =
      'Bring its tests in line with the new text, or have a reviewer accept the change with --accept.';
    return { ...aboutCriterion('guard-suspect', now, what), fix };
  });
}

/** An edit to a neighbour in the same file is no edit to a test. Without a location, any edit to test code is. */
function editedTests(history: History): (test: CitingTest) => boolean {
  const touched = touchedPaths(history);
  const former = formerPaths(history);
  const compare = memoize((file: string) => {
    const text = history.after.read(file) ?? '';
    const outline = (source: string) => linesOf(source).map((each) => each.trim());
    const origins = matchLines(outline(history.before.read(former(file)) ?? ''), outline(text));
    return { origins, spans: testSpans(text, file) };
  });
  return ({ file, line }) => {
    if (file === undefined) return [...touched].some(isTestCode);
    if (touched.has(file.replace(/[^/]+$/, (name) => `__snapshots__/${name}.snap`))) return true;
    if (!touched.has(file)) return false;
    const { origins, spans } = compare(file);
    const own = line === undefined ? undefined : spans.find(([first, last]) => first <= line && line <= last);
    const [from, to] = own ?? [1, origins.length];
    const start = origins[from - 1];
    return start === undefined || origins.slice(from - 1, to).some((origin, at) => origin !== start + at);
  };
}
