import { describe, expect, it } from 'vitest';
import { featureOf, idsOf, lines } from './read.js';

describe('an ID that opens a block defines a criterion', () => {
  it.each([
    ['- AC-1: a seat is held', 'AC-1'],
    ['+ [x] **AC-001**: a seat is held', 'AC-001'],
    ['3. __AC-1.2:__ a seat is held', 'AC-1.2'],
    ['* `ac3b` a seat is held', 'ac3b'],
    ['## SEAT-AC-5 — a seat is held', 'SEAT-AC-5'],
    ['### 4.2 AC‑7 a seat is held', 'AC‑7'],
    ['AC–4. a seat is held', 'AC–4'],
    ['**AC 2** - a seat is held', 'AC 2'],
    ['✅ [AC-9] a seat is held', 'AC-9'],
    ['- <a id="ac-1"></a>[AC-1](#ac-1)：a seat is held', 'AC-1'],
    ['> REQ-SEAT-01: a seat is held', 'REQ-SEAT-01'],
    ['- US-1.AC2: a seat is held', 'US-1.AC2'],
    ['- AC-E4: a seat is held', 'AC-E4'],
    ['- AC-01-45 a seat is held', 'AC-01-45'],
    ['| ID | Rule |\n|--|--|\n| **FR-2** | a seat is held |', 'FR-2'],
    ['| # | ID | Rule |\n|--|--|--|\n| 1 | AC-2 | a seat is held |', 'AC-2'],
    ['| Area | ID | Rule |\n|--|--|--|\n| Booking | AC-2 | a seat is held |', 'AC-2'],
    ['| Area | Rank | AC ID | Rule |\n|--|--|--|--|\n| Booking | | **AC-2** | a seat is held |', 'AC-2'],
    ['- [ ] [P1] (new) AC-3: a seat is held', 'AC-3'],
    ['b) AC-3: a seat is held', 'AC-3'],
    ['<details><summary>AC-6: a seat is held</summary></details>', 'AC-6'],
    ['<ul>\n  <li>AC-6: a seat is held</li>\n</ul>', 'AC-6'],
  ])('%s', (text, id) => {
    expect(featureOf(text).criteria).toMatchObject([{ id, text: 'a seat is held', required: true }]);
  });

  it('gives each its line, also in a table and in one paragraph', () => {
    const text = lines(
      '---',
      'owner: rail',
      '---',
      '**AC-1**: holds',
      '**AC-2**: frees',
      '',
      '| ID | Rule |',
      '|-|-|',
      '| AC-3 | sells |',
    );
    expect(featureOf(text).criteria.map(({ line }) => line)).toEqual([4, 5, 9]);
  });

  it.each([
    'AC-1 Holds\nAC-2 Frees',
    'AC-1. Holds\nAC-2. Frees',
    'AC-1: holds\nAC-2: frees\n---',
    '**AC-1** holds\n**AC-2** frees',
    '- AC-1: holds\n- AC-2 is about freeing',
    '## Acceptance Criteria\n1. **AC-1:** Holds\n2. Frees',
    '- \x1b[1mAC-1\x1b[0m: holds\n- \x1b[1mAC-2\x1b[0m: frees',
    '- [AC-1](#ac-1)\n- [AC-2: Freeing](#ac-2)\n## AC-1: Holds\n## AC-2: Frees\n',
    '- AC-1: holds\n  - after:\n    - AC-8\n- AC-2: frees',
    '|ID|Rule|\n|-|-|\n|AC-1|holds|\n\n|ID|Test|\n|-|-|\n|AC-1|a|\n|AC-2|b|',
  ])('finds both criteria of %j', (text) => {
    expect(idsOf(text)).toEqual(['AC-1', 'AC-2']);
  });

  it('takes what belongs to it as its text', () => {
    const text = lines(
      '### AC-1: Holding',
      'Given a free',
      'seat',
      '',
      '```',
      'hold(1)',
      '```',
      '### Other',
      '- AC-2: Freeing',
      '  - after an hour',
      '- a note',
    );
    expect(featureOf(text).criteria.map(({ text }) => text)).toEqual([
      'Holding\nGiven a free seat\nhold(1)',
      'Freeing\nafter an hour',
    ]);
  });
});

describe('a mention is no definition', () => {
  it.each([
    'The price follows AC-8.',
    'AC-8 of the fares spec sets the price.',
    'AC-8 sets the price.',
    '- AC-8 is in the fares spec.',
    '- AC-8, AC-9 and AC-10 moved.',
    '- AC-8 – AC-10: see the fares spec',
    "- AC-8's price",
    '- (Fares) AC-8 sets the price.',
    '| Risk | Criterion | Owner |\n|-|-|-|\n| Price | AC-8 | Ann |',
    '| Test | AC ID | State |\n|-|-|-|\n| a | AC-1 | done |\n| b | AC-2 | open |',
    'The price is the one that stands in\nAC-8.',
    '- HMAC-256: signs the ticket',
    '~~~\n- AC-8: an example\n~~~',
    '    - AC-8: an example',
    '<!--\n\n- AC-8: later\n\n-->',
    '<pre>\nAC-8: an example\n</pre>',
    '## Changelog\n- AC-8: taken out',
    '## Couverture\n| Critère | Test |\n|-|-|\n| AC-1 | a |\n| AC-1 | b |\n| AC-2 | c |\n| AC-8 | d |',
    '## Test plan\n- [ ] AC-1: by hand\n- [ ] AC-2: in CI',
    '## Liste\n- [ ] AC-1: holds',
  ])('%s', (mention) => {
    expect(idsOf(lines('- AC-1: holds', '- AC-2: frees', '', '## More', '', mention))).toEqual([
      'AC-1',
      'AC-2',
    ]);
  });

  it('in front matter', () => {
    expect(idsOf(lines('---', 'after:', '- AC-8: fares', '---', '- AC-1: holds'))).toEqual(['AC-1']);
  });

  it('but text between two rules is no front matter', () => {
    expect(idsOf(lines('---', '- AC-1: holds', '', '---', '- AC-2: frees'))).toEqual(['AC-1', 'AC-2']);
  });

  it('in a summary table that comes first', () => {
    const text = lines(
      '| ID | State |',
      '|-|-|',
      '| AC-1 | done |',
      '',
      '### AC-1: holds',
      'AC-1: in detail',
    );
    expect(featureOf(text).criteria).toMatchObject([{ id: 'AC-1', line: 5 }]);
    expect(idsOf(text)).toEqual(['AC-1']);
  });
});

describe('an ID defined twice', () => {
  it.each([
    ['in one list, in another spelling', '- AC-1: holds\n- ac01: frees', 2],
    ['as a heading and an item', '### AC-1: holds\n### Freeing\n- AC-1: frees', 3],
    ['in one table', '| a | b |\n|-|-|\n| AC-1 | holds |\n| AC-1 | frees |', 4],
    ['in two tables of criteria', '|a|b|\n|-|-|\n|AC-1|holds|\n\n|a|b|\n|-|-|\n|AC-1|frees|', 7],
    ['in two stories', '## Holding\n- AC-1: holds\n## Freeing\n- AC-1: frees', 4],
  ])('%s', (_, text, line) => {
    expect(idsOf(text)).toEqual(['AC-1', `!duplicate-criterion:${line}`]);
  });

  it('under a heading that only sounds like a recap', () => {
    const text = lines(
      '## Holding',
      '- AC-1: holds',
      '## Validation',
      '- AC-1: refuses row 0',
      '- AC-2: refuses seat 0',
    );
    expect(idsOf(text)).toEqual(['AC-1', 'AC-2', '!duplicate-criterion:4']);
  });
});

describe('striking through', () => {
  it.each([
    '- ~~AC-2: frees~~',
    '- ~~**AC-2**~~: frees',
    '- AC-2: ~~frees~~ (no longer wanted by anyone at the station)',
    '- [ ] <del>AC-2: frees</del>',
    '- AC-2: ~~frees~~ → see AC-1',
    '- AC-2: ~~frees~~ → moved to the fares spec',
    '### AC-2 ~~frees a seat~~ removed after the pilot in the north',
  ])('retires %s', (line) => {
    expect(featureOf(lines('- AC-1: holds', line))).toMatchObject({
      criteria: [{ id: 'AC-1' }],
      retired: ['AC-2'],
    });
  });

  it('keeps a criterion that was edited or written anew', () => {
    expect(
      idsOf(lines('- AC-1: ~~30~~ 60 minutes is the longest hold', '- ~~AC-2: frees~~', '- AC-2: sells')),
    ).toEqual(['AC-1', 'AC-2']);
  });

  it.each(['~~30~~ → 60 minutes is the longest hold', '~~Clerks~~ (and guards) can free a seat'])(
    'keeps the edited %s',
    (words) => {
      expect(idsOf(`- AC-1: ${words}`)).toEqual(['AC-1']);
    },
  );

  it('is not undone by a summary table', () => {
    expect(idsOf(lines('- AC-1: holds', '- ~~AC-2: frees~~', '', '|a|b|', '|-|-|', '|AC-2|x|'))).toEqual([
      'AC-1',
    ]);
  });
});

describe('families', () => {
  it('requires AC where there is any, else FR and REQ', () => {
    expect(idsOf(lines('- FR-1: a', '- REQ-2: b', '- NFR-3: c', '- AC-4: d'))).toEqual([
      'FR-1?',
      'REQ-2?',
      'NFR-3?',
      'AC-4',
    ]);
    expect(idsOf(lines('- FR-1: a', '- REQ-2: b', '- NFR-3: c'))).toEqual(['FR-1', 'REQ-2', 'NFR-3?']);
  });

  it('takes the IDs of idPattern', () => {
    const text = lines('- RULE-1: a', '- **rule-2** b', '- RULE-3x: c', '- FR-1: d');
    expect(idsOf(text, { idPattern: String.raw`^RULE-\d+$` })).toEqual(['RULE-1', 'rule-2', 'FR-1?']);
  });

  it.each(['(', 'x*'])('refuses the idPattern %s', (idPattern) => {
    expect(() => idsOf('- AC-1: a', { idPattern })).toThrow(
      expect.objectContaining({ code: 'bad-id-pattern' }),
    );
  });
});

describe('a bare numbered list', () => {
  it.each([
    '## Acceptance Criteria',
    '## 3. Akzeptanzkriterien',
    '## 验收标准',
    '**Acceptance criteria (draft):**',
  ])('under %s', (heading) => {
    const text = lines(
      '1. Not this',
      '',
      heading,
      '',
      '1. Holds',
      '   1. a step',
      '1. Frees',
      '',
      '## Tasks',
      '1. Build',
      '2. Ship',
      '3. Rest',
    );
    expect(idsOf(text)).toEqual(['AC-1', 'AC-2']);
  });

  it('keeps the numbers as typed, across subsections', () => {
    expect(idsOf(lines('## Acceptance Criteria', '1. a', '2. ~~b~~', '4. c', '### Errors', '5. d'))).toEqual([
      'AC-1',
      'AC-4',
      'AC-5',
    ]);
  });

  it('ends at the next label', () => {
    expect(idsOf(lines('Acceptance criteria:', '1. a', '', 'Steps:', '1. b', '2. c'))).toEqual(['AC-1']);
  });

  it('is what a list of tasks repeats', () => {
    expect(
      idsOf(lines('## Acceptance Criteria', '1. Holds', '2. Frees', '## Tasks', '- [ ] AC1: build the hold')),
    ).toEqual(['AC-1', 'AC-2']);
  });

  it('only details an ID that it stands under', () => {
    const requirement = (id) => lines(`### ${id}: Rule`, '#### Acceptance Criteria', '1. a', '2. b');
    expect(idsOf(requirement('REQ-1') + requirement('REQ-2'))).toEqual(['REQ-1', 'REQ-2']);
  });
});
