import { describe, expect, it } from 'vitest';
import { isSpecPath } from '../../src/spec/locations.js';
import { featureOf, idsOf, lines, specsOf } from './read.js';

describe('where specs live', () => {
  it.each([
    'SPEC.md',
    'libs/a/src/seats.spec.md',
    'specs/tasks.md',
    'specs/001-seats/spec.md',
    '.kiro/specs/seats/requirements.md',
    'openspec/changes/rework/specs/seats/spec.md',
  ])('looks at %s', (path) => {
    expect(isSpecPath(path)).toBe(true);
  });

  it.each([
    'README.md',
    'specs/README.md',
    'myspecs/a.md',
    'node_modules/a/SPEC.md',
    'specs/001-seats/tasks.md',
    'specs/001-seats/checklists/requirements.md',
    '.kiro/specs/seats/design.md',
    'openspec/changes/archive/old/specs/seats/spec.md',
  ])('leaves %s alone', (path) => {
    expect(isSpecPath(path)).toBe(false);
  });

  it('takes nothing beside a tool’s spec for a spec', () => {
    const { features, findings } = specsOf({
      'specs/seats/spec.md': lines('# Feature Specification: Seats', '- FR-001: holds'),
      'specs/seats/analysis.md': '- FR-001: unclear',
      'specs/seats/contracts/api.md': '- FR-001: POST',
      'specs/notes.md': 'AC-1 is in the seats spec.',
    });
    expect([features.map(({ spec }) => spec), findings]).toEqual([['specs/seats/spec.md'], []]);
  });

  it('shows what it expected of a SPEC.md without criteria, and only notes a stub', () => {
    const { findings, notices } = specsOf({
      'SPEC.md': '# Seats',
      '.kiro/specs/fares/requirements.md': '# Soon',
    });
    expect(findings).toMatchObject([
      { code: 'no-criteria', file: 'SPEC.md', fix: expect.stringContaining('- AC-1: ') },
    ]);
    expect(notices).toMatchObject([{ code: 'no-criteria', file: '.kiro/specs/fares/requirements.md' }]);
  });
});

it('calls a feature after its front matter, its file or its folder', () => {
  const paths = [
    'libs/rail/SPEC.md',
    'libs/bus/docs/SPEC.md',
    'src/fares.spec.md',
    'specs/001-seats/spec.md',
    'SPEC.md',
    'a/x/SPEC.md',
    'b/x/SPEC.md',
  ];
  const files = {
    ...Object.fromEntries(paths.map((path) => [path, '# Night trains\n- AC-1: a'])),
    'c/SPEC.md': '---\nfeature: ferry\n---\n- AC-1: a',
  };
  expect(specsOf(files).features.map(({ id }) => id)).toEqual([
    'rail',
    'bus',
    'fares',
    '001-seats',
    'night-trains',
    'a.x.SPEC',
    'b.x.SPEC',
    'ferry',
  ]);
});

describe('drafts', () => {
  it.each([
    ['draft: true', true],
    ['title: a: b\ndraft: true # for now', true],
    ['draft: false', false],
    ['review:\n  draft: true', false],
  ])('%j', (fields, draft) => {
    expect(featureOf(`---\n${fields}\n---\n- AC-1: holds\n`).draft).toBe(draft);
  });

  it('turn the faults of a spec into notices', () => {
    expect(specsOf({ 'SPEC.md': '---\ndraft: true\n---\n' })).toMatchObject({
      findings: [],
      notices: [{ code: 'no-criteria' }],
    });
  });
});

describe('waivers', () => {
  it.each([
    '- AC-1: looks right (waived: judged by eye (weekly))',
    '- AC-1: looks right [Waiver: judged by eye (weekly)]',
    '- AC-1: looks right\n  - **Waiver:** judged by eye (weekly)',
    '### AC-1: looks right\n\nWaived: judged by eye (weekly)',
    '| a | b | c |\n|-|-|-|\n| AC-1 | looks right | Waiver: judged by eye (weekly) |',
  ])('%j', (text) => {
    expect(featureOf(text).criteria).toEqual([
      {
        id: 'AC-1',
        line: expect.any(Number),
        text: 'looks right',
        required: true,
        waiver: 'judged by eye (weekly)',
      },
    ]);
  });

  it.each([
    '- AC-1: the fee is waived: nothing is charged',
    '- AC-1: Waiver: the rider signs one',
    '- AC-1: reads `(waived: why)`',
    '- AC-1: holds ~~(waived: slow)~~',
    '- AC-1: holds\n- Waiver: of another item',
  ])('%j is none', (text) => {
    expect(featureOf(text).criteria[0].waiver).toBeUndefined();
  });

  it.each(['(waived)', '(waived: )'])('%s lacks its reason', (waiver) => {
    expect(idsOf(`- AC-1: looks right ${waiver}`)).toEqual(['AC-1', '!waiver-without-reason:1']);
  });
});

describe('the Files section', () => {
  const read = (section, onDisk) =>
    specsOf(
      { 'libs/rail/docs/SPEC.md': lines('- AC-1: holds', section) },
      { projectRoot: 'libs/rail', exists: (entry) => onDisk.includes(entry) },
    );

  it('finds paths from wherever they are written, and nothing else', () => {
    const paths = [
      'src/hold.ts',
      'src/free.ts',
      'src/sell.ts',
      'src/fares/**',
      '**/swap.ts',
      'src/app/[id]/page.tsx',
      'src/rows',
    ].map((path) => `libs/rail/${path}`);
    const section = lines(
      '## 5. Files and interfaces',
      '- `src/hold.ts:12`: exports `hold(seat: Seat)`, `Seat.row`, read/write on Node.js',
      '- libs/rail/src/free.ts, and [../src/sell.ts](../src/sell.ts)',
      '- `GET /api/seats` gives `application/json`, see `@acme/http`',
      '',
      '| File | Job |',
      '|-|-|',
      '| `src\\fares\\**` | fares |',
      '| swap.ts | swaps |',
      '```',
      'src/app/[id]/page.tsx  # the page',
      'export function a(): void;',
      '```',
      '- `src/rows`',
      '## Later',
      '- `src/other.ts`',
    );
    const { features, notices } = read(section, paths);
    expect([features[0].files, notices]).toEqual([paths, []]);
  });

  it('notes a path that matches nothing', () => {
    expect(read('## Files\n- `src/gone.ts`', [])).toMatchObject({
      features: [{ files: ['libs/rail/src/gone.ts'] }],
      notices: [{ code: 'missing-file', line: 3 }],
    });
  });

  it('is none when it holds criteria', () => {
    expect(read('## Files\n- AC-2: exports `seats.json`', []).features[0].files).toEqual([]);
  });
});

describe('bad input', () => {
  it.each([
    ['too large', `- AC-1: ${'a'.repeat(10 * 1024 * 1024)}`, /limit of 10 MB/],
    ['nested too deep', `${'> '.repeat(5000)}AC-1: holds`, /more than 32 deep on line 1/],
    ['in UTF-16', Buffer.from('- AC-1: holds', 'utf16le').toString(), /not UTF-8/],
  ])('refuses a spec that is %s, and reads the others', (_, text, message) => {
    const { features, findings } = specsOf({ 'a/SPEC.md': text, 'b/SPEC.md': '- AC-1: holds' });
    expect(findings).toMatchObject([
      { code: 'unreadable-spec', file: 'a/SPEC.md', message: expect.stringMatching(message) },
    ]);
    expect(features[1].criteria).toHaveLength(1);
  });

  it.each(['```', '<!-- soon'])('tells when an open %s hides criteria', (opener) => {
    expect(idsOf(lines('- AC-1: holds', '', opener, '', '- AC-2: frees'))).toEqual([
      'AC-1',
      '!unclosed-block:3',
    ]);
  });
});
