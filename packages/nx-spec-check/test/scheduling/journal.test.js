import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { Journal, readJournal } from '../../src/runners/journal.js';
import { folderWith } from '../trace/folder.js';

it('shows the job under way alone, and stays small', () => {
  const path = join(folderWith({}), 'journal');
  const journal = new Journal(path);
  const done = [{ index: 0, message: 'x'.repeat(10_000) }];
  for (let job = 0; job < 30; job++) {
    expect(readJournal(path)).toEqual({ entries: 0, done: [] });
    journal.note([0], []);
    journal.note([job], done);
    expect(readJournal(path)).toEqual({ entries: 2, tests: [job], done });
    journal.endJob();
  }
  journal.close();
  expect(statSync(path).size).toBeLessThan(100_000);
});
