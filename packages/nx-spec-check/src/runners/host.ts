// The entry of a process that holds a test runner, so that whatever a mutant does to it can be ended.
import { flushCompileCache } from 'node:module';
import { messageOf } from '../message-of.js';
import { hostSettings, type Host, type HostReply, type HostRequest } from './protocol.js';

const settings = hostSettings();
const host: Promise<Host> = (
  settings.runner === 'vitest' ? import('./vitest/host.js') : import('./jest/host.js')
).then(({ startHost }) => startHost(settings));

async function answer(request: HostRequest): Promise<HostReply> {
  try {
    if (request.kind === 'list') {
      const listing = await (await host).list();
      // This process is ended by a signal, which would leave the cache unwritten.
      flushCompileCache();
      return listing;
    }
    await (request.kind === 'serve' ? (await host).serve(request.file) : (await host).close());
    return { kind: 'done' };
  } catch (error) {
    return { kind: 'failed', message: messageOf(error) };
  }
}

process.on('message', (request: HostRequest) => void answer(request).then((reply) => process.send?.(reply)));
process.on('disconnect', () => process.exit());
// What a mutant leaves behind can fail after its run has been reported.
process.on('unhandledRejection', () => {});
process.on('uncaughtException', () => {});
