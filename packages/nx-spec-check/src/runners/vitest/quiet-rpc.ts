export type Rpc = Readonly<Record<string | symbol, (...args: unknown[]) => Promise<unknown>>>;

/** Only reporters want to hear of these. */
const REPORTS = new Set<unknown>([
  'onQueued',
  'onAfterSuiteRun',
  'onTestModuleDependencies',
  'snapshotSaved',
]);
/** No file changes between jobs, so these have one answer each. */
const LOOK_UPS = new Set<unknown>(['fetch', 'resolve', 'resolveSnapshotPath']);

/** A worker's line to Vitest's main process, without the round trips that every job would repeat. */
export function quietRpc(rpc: Rpc): Rpc {
  const answers = new Map<string, unknown>();
  const lookUp = async (name: string, args: unknown[]) => {
    const key = JSON.stringify([name, args]);
    const answer = answers.get(key) ?? (await rpc[name]?.(...args));
    answers.set(key, answer);
    return answer;
  };
  return new Proxy(rpc, {
    get(target, name) {
      if (REPORTS.has(name)) return () => Promise.resolve();
      return LOOK_UPS.has(name) ? (...args: unknown[]) => lookUp(String(name), args) : target[name];
    },
  });
}
