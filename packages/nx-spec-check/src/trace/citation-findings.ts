import type { Finding } from '../report/model.js';
import { LIMITS } from '../spec/limits.js';
import { keyOf, type Catalog, type Entry } from './catalog.js';
import { citationFor } from './citation-for.js';
import type { TestOutcome } from './model.js';
import { nearest } from './nearest.js';
import type { Resolution } from './resolve.js';
import { scenarioKey } from './scenario-mentions.js';

export type Miscitation = Exclude<Resolution, { kind: 'cited' }> & { readonly test: TestOutcome };

/** Each suggestion reads every criterion, and nobody mends more than this many at once. */
const SUGGESTIONS = 20;
const CANDIDATES_SHOWN = 8;

export function citationFindings(faults: readonly Miscitation[], catalog: Catalog): Finding[] {
  const live = catalog.entries.filter(({ criterion }) => criterion);
  const spell = ({ id, criterion }: Entry) => (criterion?.scenario ? scenarioKey(id) : keyOf(id));
  const cite = ({ feature, id, criterion }: Entry, qualified: boolean) =>
    citationFor(qualified ? feature : undefined, criterion ?? { id });

  return faults.map((fault, at): Finding => {
    const { written, keys, qualifier, through } = fault.mention;
    const cited = qualifier === undefined ? written : `${qualifier}/${written}`;
    const who = `"${fault.test.titles.join(' > ')}" cites ${cited}`;
    const place = { criterion: written, file: fault.test.file, line: fault.test.line };
    const finding = (code: string, what: string, fix: string) => ({
      code,
      message: `${who}${what}`,
      fix,
      ...place,
    });
    switch (fault.kind) {
      case 'long-range':
        return finding(
          'range-too-long',
          ` to ${through?.written}, more than the limit of ${LIMITS.rangeLength} IDs.`,
          'Cite the criteria that this test really checks.',
        );
      case 'retired':
        return finding(
          'unknown-criterion',
          `, which ${fault.entries[0]?.feature.spec} has struck through.`,
          'Remove the citation, or the test if the behaviour is gone.',
        );
      case 'ambiguous': {
        const shown = fault.entries
          .slice(0, CANDIDATES_SHOWN)
          .map((entry) => `${cite(entry, true)} (${entry.feature.spec})`);
        const more =
          fault.entries.length > shown.length ? `, or ${fault.entries.length - shown.length} more` : '';
        return finding(
          'ambiguous-citation',
          `, which could be ${shown.join(' or ')}${more}.`,
          'Cite one of them in full, or name the feature in an enclosing describe.',
        );
      }
      default: {
        const qualified = qualifier !== undefined;
        const sought = `${qualified ? `${qualifier}/` : ''}${keys.at(-1)}`;
        const guess =
          at < SUGGESTIONS
            ? nearest(sought, live, (entry) => `${qualified ? `${entry.feature.id}/` : ''}${spell(entry)}`)
            : undefined;
        const what =
          fault.kind === 'unknown'
            ? ', which no spec defines.'
            : `, but no feature here is called "${qualifier}".`;
        return finding(
          'unknown-criterion',
          guess ? `${what} Did you mean ${cite(guess, qualified)}?` : what,
          'Correct the citation, or add the criterion to the spec.',
        );
      }
    }
  });
}
