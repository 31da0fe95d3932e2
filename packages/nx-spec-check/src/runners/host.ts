// The entry of a process that holds a test runner, so that whatever a mutant does to it can be ended.
import { messageOf } from '../message-of.js';
import { hostSettings, type Host, type HostReply, type HostRequest } from './protocol.js';

const settings = hostSettings();
const host: Promise<Host> = (
  settings.runner === 'vitest' ? import('./vitest/host.js') : import('./jest/host.js')
).then(({ startHost }) => startHost(settings));

async function answer(request: HostRequest): Promise<HostReply> {
  try {
    if (request.kind === 'list') return await (await host).list();
    await (await host).serve(request.file);
    return { kind: 'served' };
  } catch (error) {
    return { kind: 'failed', message: messageOf(error) };
  }
}

process.on('message', (request: HostRequest) => void answer(request).then((reply) => process.send?.(reply)));
process.on('disconnect', () => process.exit());
// What a mutant leaves behind can fail after its run has been reported.
process.on('unhandledRejection', () => {});
process.on('uncaughtException', () => {});
