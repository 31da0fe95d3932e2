import { hash } from 'node:crypto';

/** Short, since the incremental state holds one for each trial. It is only ever compared with its own predecessor. */
export function shortDigest(value: unknown): string {
  return hash('sha1', JSON.stringify(value), 'base64').slice(0, 12);
}
