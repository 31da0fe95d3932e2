// The first set-up file of a worker that was started ahead. Its turn lasts until its process ends.
import { once } from 'node:events';
import { connect } from 'node:net';
import { TURNS_SOCKET } from './raw-run.js';

const line = connect(process.env[TURNS_SOCKET] ?? '');
// Vitest numbers its workers in the order of their files.
line.write(`${process.env['VITEST_WORKER_ID']}\n`);
await once(line, 'data');
line.unref();
// Tests pick a database or a port by this, and it would be the only worker.
process.env['VITEST_POOL_ID'] = '1';
