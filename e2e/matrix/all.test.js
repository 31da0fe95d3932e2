import { it } from 'vitest';
import { checkInstall, INSTALLS } from './check-install.js';
import { checkRow } from './check-row.js';
import { checkRunner, OLDER_RUNNERS } from './check-runners.js';
import { ROWS } from './rows.js';

const slow = { timeout: 1_800_000 };

for (const row of ROWS) it(`${row.name}: ${row.covers}`, slow, () => checkRow(row));
for (const install of INSTALLS)
  it(`${install.source}: as ${install.name}`, slow, () => checkInstall(install));
for (const older of OLDER_RUNNERS)
  it(`${older.runner}-${older.version}: the engine's tests`, slow, () => checkRunner(older));
