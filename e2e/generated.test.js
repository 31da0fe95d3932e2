import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { checkRow } from './matrix/check-row.js';
import { ROWS } from './matrix/rows.js';

// `npm run test:matrix` runs every row.
it.for(ROWS.filter(({ quick }) => quick))('gives right verdicts in $name', { timeout: 600_000 }, checkRow);

it('publishes the rows as they are run', () => {
  const page = readFileSync(new URL('../docs/workspaces.md', import.meta.url), 'utf8');
  const table = /^\| Row .*\n.*\n((?:\|.*\n)+)/m.exec(page)[1].trim().split('\n');
  expect(table.map((line) => line.split(/ *\| */).slice(1, -1))).toEqual(
    ROWS.map(({ name, manager, layout, nx, node, runners, covers }) =>
      [`\`${name}\``, manager, layout, nx, node, runners.vitest, runners.jest, covers].map(
        (cell) => `${cell ?? ''}`,
      ),
    ),
  );
});
