import { isAbsolute } from 'node:path';
import { quietRpc, type Rpc } from './quiet-rpc.js';

interface ModuleNode {
  readonly promise?: unknown;
  readonly evaluated?: boolean;
  readonly file?: string;
}

/** The parts of Vitest's worker state in use here. They are no public API, so each supported version is tested. */
interface RawState {
  rpc: Rpc;
  readonly ctx: { readonly files: { filepath: string }[] };
  readonly config: { readonly snapshotOptions: { updateSnapshot: string } };
  /** Vitest 4 and later. */
  readonly evaluatedModules?: { readonly idToModuleMap: ReadonlyMap<string, ModuleNode> };
  /** Vitest 3. */
  readonly moduleCache?: ReadonlyMap<string, ModuleNode> & { invalidateModule(node: ModuleNode): void };
  filepath?: string;
  readonly resolvingModules?: ReadonlySet<string>;
}

export function raw(): RawState {
  return (globalThis as unknown as { __vitest_worker__: RawState }).__vitest_worker__;
}

/** From here on the worker writes no snapshot, and tells its reporters nothing. */
export function settleWorker(): void {
  const state = raw();
  state.config.snapshotOptions.updateSnapshot = 'none';
  state.rpc = quietRpc(state.rpc);
}

function modules(): [string, ModuleNode][] {
  const { evaluatedModules, moduleCache } = raw();
  return [...(evaluatedModules?.idToModuleMap ?? moduleCache ?? [])];
}

/**
 * Gives what lists the files imported since its last call, also those that a test has had Vitest forget. Those from
 * before the first call, such as a snapshot serializer's, serve every job.
 */
export function watchModules(vi: { resetModules(): unknown }): () => string[] {
  const forgotten: string[] = [];
  let early: string[] | undefined;
  const { resetModules } = vi;
  vi.resetModules = () => (forgotten.push(...loadedModules()), resetModules());
  return () => [...(early ??= filesOf(modules())), ...forgotten.splice(0), ...loadedModules()];
}

function loadedModules(): string[] {
  return filesOf(modules().filter(([, node]) => node.promise !== undefined || node.evaluated));
}

function filesOf(nodes: readonly [string, ModuleNode][]): string[] {
  return nodes
    .map(([id, node]) => (node.file ?? id).replace(/^mock:|\?.*$/g, ''))
    .filter((file) => isAbsolute(file));
}

export function isImporting(): boolean {
  return (
    Boolean(raw().resolvingModules?.size) ||
    modules().some(([, node]) => node.promise !== undefined && !node.evaluated)
  );
}
