import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { packageRoot, repository, run } from './process.mjs';

const source = join(packageRoot, 'src');
const dist = join(packageRoot, 'dist');
const config = join(packageRoot, 'tsconfig.lib.json');
const stamp = join(repository, 'tmp/built-from');

/** Type-checks and compiles the package, unless `dist` was built from the same files. */
export default function build() {
  const files = readdirSync(source, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
  const settings = ['tsconfig.base.json', 'package-lock.json'].map((name) => join(repository, name));
  const digest = digestOf([...files, config, ...settings, import.meta.filename]);
  if (existsSync(dist) && existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;

  for (const stale of [stamp, dist]) rmSync(stale, { recursive: true, force: true });
  for (const asset of files.map((file) => relative(source, file)).filter(isAsset)) {
    cpSync(join(source, asset), join(dist, asset));
  }
  run(process.execPath, [join(repository, 'node_modules/typescript/bin/tsc'), '--project', config]);
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, digest);
}

/** Schemas, templates and declarations ship as they are. */
function isAsset(file) {
  return !/\.[cm]?ts$/.test(file) || file.endsWith('.d.ts') || file.split(sep).includes('files');
}

function digestOf(files) {
  const hash = createHash('sha256');
  for (const file of files) hash.update(`${file}\0`).update(readFileSync(file));
  return hash.digest('hex');
}
