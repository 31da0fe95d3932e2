import { describe, expect, it } from 'vitest';
import { lines, specsOf } from './read.js';

const FREE_FORM = '## Acceptance Criteria\n- AC-1: holds\n- AC-2: frees';
const KIRO = '### Requirement 1\n#### Acceptance Criteria\n1. WHEN asked THE desk SHALL hold';
const OPENSPEC = '### Requirement: Holding\n#### Scenario: Free seat\n- WHEN asked';

const read = (...parts) => specsOf({ 'SPEC.md': lines(...parts) });

describe('what looks like a criterion and is not read as one', () => {
  it.each([
    [FREE_FORM, '- Sells a seat (AC-3)', 4],
    [FREE_FORM, '- Must: AC-3: sells', 4],
    [FREE_FORM, '- sells, and has no ID', 4],
    [FREE_FORM, '## Selling [AC-3]', 4],
    [FREE_FORM, '\n|Story|Criteria|\n|-|-|\n|Selling|AC-3: sells|', 7],
    [FREE_FORM, '\n|ID|Rule|\n|-|-|\n|AC-1|holds|\n|AC-2|frees|\n|AC-3|sells|', 9],
    [KIRO, '### Speed\n#### Acceptance Criteria\n1. THE desk SHALL answer in a second', 6],
    [OPENSPEC, '### Scenario: Taken seat\n- WHEN asked', 4],
    [OPENSPEC, '\n**Scenario: Taken seat**\n- WHEN asked', 5],
  ])('gets a note: %j, then %j', (spec, more, line) => {
    expect(read(spec, more)).toMatchObject({
      findings: [],
      notices: [{ code: 'unread-criterion', file: 'SPEC.md', line }],
    });
  });

  it.each([
    '\nThe price follows AC-8.',
    '## Fares\n- The price (fares/AC-8)',
    '## Changelog\n- AC-8: taken out',
    '## Notes\n- Only by day (AC-1a)\n- Quick (NFR-2)',
    '- ~~AC-3: sells~~',
    '## AC-3: Sells, unlike AC-8 in fares',
    '  - a detail',
    '```\nAC-8: an example\n```',
  ])('is not seen in %j', (more) => {
    expect(read(FREE_FORM, more).notices).toEqual([]);
  });
});
