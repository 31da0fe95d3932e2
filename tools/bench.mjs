import { globSync } from 'tinyglobby';
import build from './build.mjs';
import { ToolError } from './process.mjs';

/** Runs the default export of `tools/bench/<name>.mjs` on the built package, with the other arguments. */
export default async function bench([name, ...args]) {
  const names = globSync('*.mjs', { cwd: new URL('./bench', import.meta.url) })
    .map((file) => file.replace(/\.mjs$/, ''))
    .sort();
  if (name !== undefined && !names.includes(name)) {
    throw new ToolError(`There is no benchmark named ${name}. Choose from: ${names.join(', ')}`, 2);
  }
  build();
  for (const chosen of name === undefined ? names : [name]) {
    console.log(`\n${chosen}\n`);
    const benchmark = await import(`./bench/${chosen}.mjs`);
    await benchmark.default(args);
  }
}
