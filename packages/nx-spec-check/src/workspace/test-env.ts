import { posix } from 'node:path';
import { parseEnv } from 'node:util';
import { readText } from './read-text.js';

/** In the order in which Nx loads them. The first to set a name wins. */
const FOR_TESTS = ['.env.test.local', '.env.test', '.test.local.env', '.test.env'];
const FOR_ALL = ['.env.local', '.local.env', '.env'];

/** What Nx would load for the `test` target from `.env.test` and its like, and has not loaded for ours. */
export async function testEnv(workspaceRoot: string, projectRoot: string): Promise<Record<string, string>> {
  if (process.env['NX_LOAD_DOT_ENV_FILES'] === 'false') return {};
  const load = async (names: readonly string[]): Promise<Record<string, string>> => {
    const paths = [projectRoot, '.'].flatMap((folder) => names.map((name) => posix.join(folder, name)));
    const texts = await Promise.all(paths.map((path) => readText(workspaceRoot, path)));
    return Object.assign({}, ...texts.map((text) => parseEnv(text ?? '')).reverse());
  };
  const [loaded, wanted] = [await load(FOR_ALL), await load([...FOR_TESTS, ...FOR_ALL])];
  // A value that no file explains comes from the shell, which wins.
  const isFree = (name: string) => process.env[name] === undefined || process.env[name] === loaded[name];
  return Object.fromEntries(
    Object.entries(wanted).filter(([name, value]) => value !== loaded[name] && isFree(name)),
  );
}
