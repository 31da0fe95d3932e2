import { run } from './process.mjs';

/** Runs the named rows of the tables in docs/workspaces.md, or all of them. */
export default function matrix(names) {
  const filter = names.length > 0 ? ['--testNamePattern', `^(${names.join('|')}):`] : [];
  run('vitest', ['run', '--config', 'e2e/matrix/vitest.config.mjs', ...filter]);
}
