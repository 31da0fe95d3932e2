export const FILE = 'libs/billing/src/refund.ts';
export const SOURCE = `export function refund(amount, charged) {
  if (amount < 0) throw new RangeError('negative');
  return Math.min(amount, charged);
}

export const gross = (net) => net * 1.2;
export const unused = (a) => a + 1;
`;

const refs = (ids = []) => ids.map((id) => ({ feature: 'billing', id }));

/** The mutant that puts `replacement` in the place of the first `original` in the source. */
export function mutant(original, replacement, status, { reachedBy, killedBy, missedBy, ...rest } = {}) {
  const lines = SOURCE.split('\n');
  const at = lines.findIndex((line) => line.includes(original));
  const start = { line: at + 1, column: lines[at].indexOf(original) + 1 };
  const end = { line: at + 1, column: start.column + original.length };
  return {
    ...{
      id: replacement,
      file: FILE,
      start,
      end,
      mutator: 'Some',
      lines: lines[at],
      replacement,
      status,
      ...rest,
    },
    ...{ reachedBy: refs(reachedBy), killedBy: refs(killedBy), missedBy: refs(missedBy) },
  };
}

export function criterion(number, text, fields) {
  const id = `AC-${number}`;
  const test = {
    id: `t${number}`,
    title: `${id}: a test`,
    file: 'libs/billing/src/refund.spec.ts',
    line: number * 10,
    status: 'passed',
  };
  const flags = { required: true, checked: fields?.verdict !== undefined, waived: false, baselined: false };
  return { id, line: number + 2, text, status: 'passed', tests: [test], ...flags, ...fields };
}

export function reportOf(criteria, fields) {
  return {
    ...{ schemaVersion: 1, outcome: 'passed', project: 'billing', target: 'behavioral-check' },
    features: [{ id: 'billing', spec: 'libs/billing/SPEC.md', draft: false, criteria }],
    ...{ findings: [], notices: [], ...fields },
  };
}

export function finding(code, id, fields) {
  return {
    code,
    message: `${id} is weak.`,
    feature: 'billing',
    criterion: id,
    file: 'libs/billing/SPEC.md',
    line: 4,
    ...fields,
  };
}

const cells = { asserted: 1, crashed: 0, timedOut: 0, missed: 0, unseen: 0 };
export const PROVEN = { verdict: 'killed', rule: 'evidence', killRate: 1, score: 100, cells, survivors: [] };

/** A failed run with one of each kind of mutant. `words` goes into every place that holds a user's text. */
export function failedReport(words = '') {
  const missed = `Math.max(amount, charged)${words}`;
  const weak = criterion(2, `refunds never exceed the charge${words}`, {
    ...{
      verdict: 'survived',
      rule: 'evidence',
      killRate: 0.33,
      score: 33.3,
      cells: { ...cells, missed: 1, unseen: 1 },
    },
    survivors: [{ mutant: missed, witness: { test: 't2', before: `500${words}`, after: `900${words}` } }],
  });
  return reportOf(
    [
      criterion(1, 'totals include tax', PROVEN),
      { ...weak, tests: [{ ...weak.tests[0], title: `AC-2: caps a refund${words}` }] },
      criterion(3, 'refunds look right', { waived: true, waiver: `checked by eye${words}` }),
    ],
    {
      outcome: 'failed',
      mutation: {
        total: 6,
        killed: 2,
        survived: 2,
        timedOut: 0,
        noCoverage: 1,
        errors: 0,
        ignored: 1,
        score: 50,
      },
      mutants: [
        mutant('amount < 0', 'amount <= 0', 'survived', { reachedBy: ['AC-2'] }),
        mutant('amount < 0', 'true', 'killed', { reachedBy: ['AC-1', 'AC-2'], killedBy: ['AC-1'] }),
        mutant("'negative'", '""', 'ignored', { reason: `wording is free${words}` }),
        mutant('Math.min(amount, charged)', missed, 'survived', { reachedBy: ['AC-2'], missedBy: ['AC-2'] }),
        mutant('net * 1.2', 'net / 1.2', 'killed', { reachedBy: ['AC-1'], killedBy: ['AC-1'] }),
        mutant('a + 1', 'a - 1', 'no-coverage'),
      ],
      findings: [
        finding('weak-criterion', 'AC-2', {
          message: `AC-2 is weak.${words}`,
          fix: 'Tighten the assertions, or waive the criterion.',
        }),
      ],
    },
  );
}

/** Text that would be markup, a command or a control sequence in one format or another. */
export const TRICKY =
  ' </script><img src=x onerror="document.title=1"><!-- | `x` ``` [a](http://a.invalid) www.a.invalid **b** \x1b[2J \u202e\n::error::x\n# Head\n```\n%0A ##[group]x';

export function overviewOf(...reports) {
  return { reports, leftOvers: [] };
}
