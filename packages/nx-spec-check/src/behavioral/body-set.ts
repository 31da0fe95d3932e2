import type { Body } from './layout.js';

const SLOTS = 512;

/**
 * A set of bodies as bits in base64, so that a trail stays small however much code has run. Where two bodies share
 * a bit, a trial only runs again in vain.
 */
export function setOf(bodies: readonly Body[]): string {
  const bits = Buffer.alloc(SLOTS / 8);
  for (const { slot } of bodies) bits[byteOf(slot)] = (bits[byteOf(slot)] ?? 0) | (1 << (slot % 8));
  return bits.toString('base64');
}

export function mayHoldAny(set: string, bodies: readonly Body[]): boolean {
  const bits = Buffer.from(set, 'base64');
  return bodies.some(({ slot }) => (bits[byteOf(slot)] ?? 0) & (1 << (slot % 8)));
}

function byteOf(slot: number): number {
  return (slot % SLOTS) >> 3;
}
