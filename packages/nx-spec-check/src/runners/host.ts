// The entry of a process that holds a test runner, so that whatever a mutant does to it can be ended.
import { flushCompileCache } from 'node:module';
import { messageOf } from '../message-of.js';
import { hideQuickStartFlags } from '../quick-start.js';
import {
  hostSettings,
  INSTRUMENTED,
  type Host,
  type HostModule,
  type HostReply,
  type HostRequest,
  type Numbered,
} from './protocol.js';

hideQuickStartFlags();
const settings = hostSettings();
const adapter: HostModule = await (settings.runner === 'vitest'
  ? import('./vitest/host.js')
  : import('./jest/host.js'));
// Whatever is wrong will be wrong again at the start, where it is reported.
const preloaded = adapter.preload(settings).catch(() => {});
const instrumented = Promise.withResolvers<void>();
let started: Promise<Host> | undefined;

async function answer(request: HostRequest): Promise<HostReply> {
  try {
    const host = await (started ??= preloaded.then(() => adapter.startHost(settings, instrumented.promise)));
    if (request.kind === 'list') {
      const listing = await host.list();
      // This process is ended by a signal, which would leave the cache unwritten.
      flushCompileCache();
      return listing;
    }
    await (request.kind === 'serve' ? host.serve(request.file, request.guest) : host.close());
    return { kind: 'done' };
  } catch (error) {
    return { kind: 'failed', message: messageOf(error) };
  }
}

process.on('message', (request: Numbered<HostRequest> | typeof INSTRUMENTED) => {
  if (request === INSTRUMENTED) return instrumented.resolve();
  void answer(request).then((reply) => process.send?.({ ...reply, number: request.number }));
});
process.on('disconnect', () => process.exit());
// What a mutant leaves behind can fail after its run has been reported.
process.on('unhandledRejection', () => {});
process.on('uncaughtException', () => {});
