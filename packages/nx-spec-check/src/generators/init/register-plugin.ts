import { readNxJson, updateNxJson, type Tree } from '@nx/devkit';
import { installedName } from '../../plugin/installed-name.js';
import { REPORTS_ROOT } from '../../report/folders.js';

/** Otherwise an edit to a spec would rebuild every project that depends on its own. */
const NOT_PRODUCTION = [
  '!{projectRoot}/SPEC.md',
  '!{projectRoot}/**/*.spec.md',
  '!{projectRoot}/specs/**/*.md',
  '!{projectRoot}/stryker.config.*',
];

export async function registerPlugin(tree: Tree): Promise<void> {
  const plugin = `${await installedName(tree.root)}/plugin`;
  const before = readNxJson(tree) ?? {};
  const nxJson = structuredClone(before);
  if (!nxJson.plugins?.some((entry) => (typeof entry === 'string' ? entry : entry.plugin) === plugin))
    nxJson.plugins = [...(nxJson.plugins ?? []), plugin];
  const production = nxJson.namedInputs?.['production'];
  production?.push(...NOT_PRODUCTION.filter((input) => !production.includes(input)));
  if (JSON.stringify(nxJson) !== JSON.stringify(before)) updateNxJson(tree, nxJson);
  ignoreReports(tree);
}

function ignoreReports(tree: Tree): void {
  const text = tree.read('.gitignore', 'utf8') ?? '';
  const lines = text.split('\n').map((line) => line.trim().replace(/^\/|\/$/g, ''));
  if (lines.includes(REPORTS_ROOT) || lines.includes('reports')) return;
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  tree.write(
    '.gitignore',
    `${text}${text === '' || text.endsWith('\n') ? '' : newline}${REPORTS_ROOT}${newline}`,
  );
}
