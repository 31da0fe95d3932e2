import nodeModule from 'node:module';
import { fileURLToPath } from 'node:url';
import { hostSettings } from '../protocol.js';

const { incremental, since } = hostSettings();
const kept = new Set<string>();
let counted = 0;

/**
 * Under `since`, the files outside installed packages that Node itself has loaded, such as a transformer's or an
 * external module's. It loads each once for a process, so any later job may rest on one without being seen to read it.
 */
export function keptModules(): string[] {
  return since ? [...kept] : [];
}

/**
 * Under `incremental`, those modules and what they may have read.
 * @param read Since the last call. If such a module has loaded meanwhile, it may hold on to any of these.
 */
export function keptInputs(read: ReadonlySet<string>): string[] {
  if (!incremental) return [];
  if (kept.size > counted) for (const file of read) if (file !== '*') note(file);
  counted = kept.size;
  return [...kept];
}

function note(file: string): void {
  if (!file.includes('node_modules')) kept.add(file);
}

function watch(): void {
  // Node has had the hook since 22.15.
  if (!('registerHooks' in nodeModule)) return note('*');
  Object.keys(nodeModule.createRequire(import.meta.url).cache).forEach(note);
  nodeModule.registerHooks({
    resolve(specifier, context, next) {
      const resolved = next(specifier, context);
      if (resolved.url.startsWith('file:')) note(fileURLToPath(resolved.url));
      return resolved;
    },
  });
}

// A hook puts every `require` on another path through Node, so only a run that leaves work out takes that on.
if (incremental || since) watch();
