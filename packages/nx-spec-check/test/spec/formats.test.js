import { describe, expect, it } from 'vitest';
import { featureOf, idsOf, lines, specsOf } from './read.js';

describe('Spec Kit', () => {
  const spec = (title, story, scenarios) =>
    lines(
      title,
      `### ${story} 2 - Hold a seat (Priority: P1)`,
      '1. Why first',
      '',
      scenarios,
      '',
      '1. **Given** a seat',
      '2. **Given** none',
      '### Edge Cases',
      '1. No train',
      '## Requirements',
      '- **FR-001**: MUST hold',
      '- **FR-001a** MUST say so',
      '- **SC-001**: In a second',
    );

  it.each([
    ['# Feature Specification: Seats', 'User Story', '**Acceptance Scenarios**:'],
    ['# 座席', 'ユーザーストーリー', '**受け入れシナリオ**:'],
  ])('requires FR alone in %s', (...parts) => {
    expect(idsOf(spec(...parts))).toEqual(['US2-AS1?', 'US2-AS2?', 'FR-001', 'FR-001a', 'SC-001?']);
  });

  it('knows a story in any language by its priority', () => {
    expect(
      idsOf(
        lines(
          '### Käyttäjätarina 3 – Varaa (Prioriteetti: P2)',
          '1. Kun',
          '## Vaatimukset',
          '- FR-001: varaa',
        ),
      ),
    ).toEqual(['US3-AS1?', 'FR-001']);
  });
});

describe('Kiro', () => {
  const spec = (heading, label) =>
    lines(
      '# Requirements',
      '## Glossary',
      '1. Seat',
      ...[1, 3].flatMap((n) => [
        heading.replace('N', n),
        'As a rider',
        '',
        label,
        '',
        '1. WHEN a THEN it SHALL b',
        '   1. a detail',
        '2. IF c THEN it SHALL d',
        '',
      ]),
    );

  it.each([
    ['### Requirement N', '#### Acceptance Criteria'],
    ['## Requirement N: Seats', '**Acceptance Criteria:**'],
    ['### 要件N：座席', '#### 受入基準'],
    ['### Требование N', '#### Критерии приёмки'],
    ['### Mahitaji N', '#### Vigezo vya kukubalika'],
    ['### N. Seats', '#### Acceptance Criteria'],
    ['### Req N', ''],
  ])('numbers by position under %s', (heading, label) => {
    expect(idsOf(spec(heading, label))).toEqual(['1.1', '1.2', '3.1', '3.2']);
  });

  it('takes numbers that are spelled out, and bullets', () => {
    const text = lines(
      '### Requirement 1',
      '1.1 WHEN a',
      '',
      '1.3 WHEN b',
      '### Requirement 2',
      '#### Acceptance Criteria',
      '- WHEN c',
      '- ~~WHEN d~~',
      '- WHEN e',
    );
    expect(idsOf(text)).toEqual(['1.1', '1.3', '2.1', '2.3']);
  });

  it('leaves out the other lists of a requirement', () => {
    expect(
      idsOf(lines('### Requirement 1', '#### Acceptance Criteria', '1. a', '#### Notes', '1. b', '2. c')),
    ).toEqual(['1.1']);
  });

  it('gives way to IDs', () => {
    expect(idsOf(lines('### Requirement 1', '#### Acceptance Criteria', '1. AC-7: a'))).toEqual(['AC-7']);
  });

  it('does not take numbered steps for requirements', () => {
    expect(
      specsOf({ 'specs/rollout.md': lines('### Phase 1', '1. Build', '### Phase 2', '1. Ship') }).features,
    ).toEqual([]);
  });
});

describe('OpenSpec', () => {
  const requirement = (name, ...scenarios) =>
    lines(
      `### Requirement: ${name}`,
      'It SHALL.',
      ...scenarios.flatMap((each) => [`#### Scenario: ${each}`, '- **WHEN** a', '- **THEN** b']),
    );
  const base =
    requirement('Holding', 'Free seat', 'No train') +
    requirement('Selling', 'No train') +
    requirement('Swapping', 'Same row') +
    requirement('Freeing', 'Expired');

  it('has a criterion for each scenario, with its requirement where names repeat', () => {
    expect(idsOf(base)).toEqual([
      'Free seat',
      'Holding / No train',
      'Selling / No train',
      'Same row',
      'Expired',
    ]);
    expect(featureOf(base).criteria[0]).toMatchObject({ line: 3, text: 'WHEN a\nTHEN b' });
  });

  it('reads headings in any language', () => {
    expect(
      idsOf(
        lines(
          '### 需求：保留',
          '#### 场景：空座位',
          '### Hitaji: Kuuza',
          '#### Hali: Hakuna treni',
          '- **WHEN** a',
        ),
      ),
    ).toEqual(['空座位', 'Hakuna treni']);
  });

  it('applies active changes', () => {
    const { features, findings } = specsOf({
      'openspec/changes/rework/specs/seats/spec.md': lines(
        '## ADDED Requirements',
        requirement('Waiting', 'Full train'),
        '## MODIFIED Requirements',
        requirement('Reserving', 'Any seat'),
        '## REMOVED Requirements',
        requirement('Swapping', 'Same row'),
        '## RENAMED Requirements',
        '- FROM: `### Requirement: Holding`',
        '- TO: `### Requirement: Reserving`',
        '- FROM: `Selling`',
        '- TO: `Booking`',
      ),
      'openspec/changes/trim/specs/seats/spec.md': lines(
        '## REMOVED Requirements',
        '### Requirement: Freeing',
        '**Reason**: gone',
      ),
      'openspec/specs/seats/spec.md': base,
    });
    expect(
      features.map(({ id, criteria }) => [
        id,
        criteria.map(({ scenario }) => `${scenario.requirement}: ${scenario.name}`),
      ]),
    ).toEqual([
      ['seats.rework', ['Waiting: Full train', 'Reserving: Any seat']],
      ['seats.trim', []],
      ['seats', ['Booking: No train']],
    ]);
    expect(findings).toEqual([]);
  });
});
