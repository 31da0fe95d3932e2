import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';

// Taken now, since a test may replace them.
const { parse, stringify } = JSON;

/** Lines of JSON over a socket. A write leaves at once, so it arrives even if an endless loop follows. */
export function link(socket: Socket, receive: (message: unknown) => void): (message: object) => void {
  // A broken link shows as its `close` event.
  createInterface({ input: socket })
    .on('line', (line) => receive(parse(line)))
    .on('error', () => socket.destroy());
  // A test may spy on every socket.
  const write = socket.write.bind(socket);
  return (message) => void write(`${stringify(message)}\n`);
}
