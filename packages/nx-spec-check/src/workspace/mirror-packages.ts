import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ProjectFacts } from './model.js';

const BUILT =
  /^(?:\.\/)?(?:dist|build|lib|out|out-tsc)\/(?:(?:esm|cjs|mjs|commonjs|src)\/)?(.+?)(?:\.(?:esm|cjs))?\.[cm]?js$/;
const EXTENSIONS = ['ts', 'tsx', 'mts', 'cts', 'js', 'jsx', 'mjs', 'cjs'];

/** Makes a mirrored package's name lead to its sources, where the mutants are, rather than to a build of them. */
export function pointAtSources(folder: string): void {
  const manifest = readManifest(folder);
  if (!manifest) return;
  const exists = (path: string) => existsSync(join(folder, path.replace(/\/[^/]*\*.*/, '')));

  const sourceOf = (target: unknown): string | undefined => {
    if (typeof target !== 'string' || /\.d\.[cm]?ts$/.test(target)) return undefined;
    if (/\.[cm]?tsx?$/.test(target)) return exists(target) ? target : undefined;
    const name = BUILT.exec(target)?.[1];
    return name && EXTENSIONS.map((extension) => `./src/${name}.${extension}`).find(exists);
  };
  const leaves = (target: unknown): unknown[] =>
    isObject(target) ? Object.values(target).flatMap(leaves) : [target];
  const redirect = (target: unknown): unknown => {
    if (isObject(target) && Object.keys(target).some((key) => /^[.#]/.test(key))) {
      return Object.fromEntries(Object.entries(target).map(([subpath, each]) => [subpath, redirect(each)]));
    }
    return leaves(target).map(sourceOf).find(Boolean) ?? target;
  };
  for (const field of ['exports', 'imports', 'main', 'module'])
    if (field in manifest) manifest[field] = redirect(manifest[field]);
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest, undefined, 2));
}

/** Tells whether a file may import its project through `package.json`, and so get other code outside the mirror. */
export function importsOwnPackage({ workspaceRoot, root }: ProjectFacts): (file: string) => boolean {
  const { name, imports } = readManifest(join(workspaceRoot, root)) ?? {};
  const names = [
    ...(typeof name === 'string' ? [name] : []),
    ...Object.keys(isObject(imports) ? imports : {}),
  ];
  const starts = names.flatMap((each) => ["'", '"', '`'].map((quote) => quote + each.replace(/\*.*/, '')));
  const answers = new Map<string, boolean>();
  const mentions = (path: string) => {
    const bytes = statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : '';
    return starts.some((start) => bytes.includes(start));
  };
  return (file) => {
    if (file.includes('node_modules')) return false;
    if (!answers.has(file)) answers.set(file, mentions(join(workspaceRoot, file)));
    return answers.get(file) === true;
  };
}

function readManifest(folder: string): Record<string, unknown> | undefined {
  const file = join(folder, 'package.json');
  if (!existsSync(file)) return undefined;
  return JSON.parse(new TextDecoder().decode(readFileSync(file))) as Record<string, unknown>;
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}
