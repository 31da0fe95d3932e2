/**
 * For a process that mostly loads and runs code once. V8 then neither collects garbage while the heap fills with modules
 * nor optimizes what is called only some thousand times.
 */
const FLAGS = [
  '--min-semi-space-size=32',
  '--initial-old-space-size=200',
  '--invocation-count-for-maglev=4000',
  '--invocation-count-for-turbofan=60000',
];
/** Node does not start with a flag that its V8 has dropped. */
const LAST_KNOWN_NODE = 26;

export function quickStartFlags(): string[] {
  return Number.parseInt(process.versions.node) <= LAST_KNOWN_NODE ? [...FLAGS] : [];
}

/** Code that hands `execArgv` on to a thread would fail on a flag of V8's. */
export function hideQuickStartFlags(): void {
  process.execArgv = process.execArgv.filter((flag) => !FLAGS.includes(flag));
}
