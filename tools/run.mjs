// The entry of every npm script: sets up Node and the dependencies, then runs tools/<name>.mjs.
import { spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { prependPath, repository, ToolError } from './process.mjs';
import { installDependencies } from './setup/dependencies.mjs';
import { findNode } from './setup/node.mjs';

const [name, ...args] = process.argv.slice(2);

try {
  const node = findNode();
  process.env.PATH = prependPath(join(repository, 'node_modules/.bin'), dirname(node));
  if (node === process.execPath) {
    installDependencies();
    const tool = await import(`./${name}.mjs`);
    await tool.default(args);
  } else {
    process.exitCode = spawnSync(node, process.argv.slice(1), { stdio: 'inherit' }).status ?? 1;
  }
} catch (error) {
  if (!(error instanceof ToolError)) throw error;
  console.error(error.message);
  process.exitCode = error.status;
}
