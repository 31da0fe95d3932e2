import { createRequire } from 'node:module';
import { resolveFrom } from '../installed.js';
import { raw } from './worker-state.js';

interface Vitest3 {
  readonly __vitest_mocker__: { reset(): void };
  readonly __vitest_index__: { readonly vi: { resetModules(): void; resetConfig(): void } };
}

const waiting: string[] = [];
let draining = false;

/** Has this worker run a file, with fresh modules, once the current one is over. */
export async function runNext(filepath: string, runner: object): Promise<void> {
  const state = raw();
  if (!state.moduleCache) return void state.ctx.files.push({ filepath });

  // Vitest 3 works through a copy of its queue, so the steps that it takes between two files are taken here.
  waiting.push(filepath);
  if (draining) return;
  draining = true;
  const { startTests } = createRequire(import.meta.url)(
    resolveFrom(process.cwd(), 'vitest', '@vitest/runner'),
  ) as {
    startTests(files: { filepath: string }[], runner: object): Promise<unknown>;
  };
  const {
    __vitest_mocker__: mocker,
    __vitest_index__: { vi },
  } = globalThis as unknown as Vitest3;
  for (let next; (next = waiting.shift());) {
    vi.resetConfig();
    mocker.reset();
    vi.resetModules();
    for (const [id, node] of state.moduleCache)
      if (id.startsWith('mock:')) state.moduleCache.invalidateModule(node);
    state.filepath = next;
    await startTests([{ filepath: next }], runner);
  }
}
