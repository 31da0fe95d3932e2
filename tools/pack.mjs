import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import build from './build.mjs';
import { packageRoot, repository, run } from './process.mjs';

export const tarball = join(repository, 'dist/nx-spec-check.tgz');

export default function pack() {
  writeTarball();
  console.log(tarball);
}

export function writeTarball() {
  build();
  mkdirSync(dirname(tarball), { recursive: true });
  // The README and the licence live at the repository root, so the package is put together apart.
  const stage = mkdtempSync(join(dirname(tarball), 'stage-'));
  try {
    const { files } = JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8'));
    for (const name of ['package.json', ...files.filter((file) => existsSync(join(packageRoot, file)))]) {
      cpSync(join(packageRoot, name), join(stage, name), { recursive: true });
    }
    for (const name of ['README.md', 'LICENSE']) cpSync(join(repository, name), join(stage, name));
    const stdio = ['ignore', 'pipe', 'inherit'];
    const packed = run('npm', ['pack', '--loglevel=error'], { cwd: stage, stdio });
    renameSync(join(stage, packed.trim()), tarball);
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}
