import { createProjectGraphAsync, getProjects, type ProjectConfiguration, type Tree } from '@nx/devkit';
import { WORKSPACE_PROJECT } from '../../report/folders.js';
import type { RunnerName } from '../../workspace/model.js';
import { testSetupOf } from '../../workspace/test-setup.js';

export interface ChosenProject {
  readonly name: string;
  readonly root: string;
  readonly runner?: RunnerName;
  /** The roots of the other projects. */
  readonly others: readonly string[];
}

/** The named projects, or without names all that run Vitest or Jest. */
export async function chooseProjects(tree: Tree, names: readonly string[]): Promise<ChosenProject[]> {
  const projects = await allProjects(tree);
  const unknown = names.find((name) => !projects.has(name));
  if (unknown !== undefined) {
    const choices = [...projects.keys()].sort().slice(0, 30).join(', ');
    throw new Error(`No project is called "${unknown}". Choose from: ${choices}.`);
  }
  const roots = [...projects.values()].map(({ root }) => root);
  const all = [...projects].map(([name, project]) => ({
    name,
    root: project.root,
    runner: testSetupOf(project)?.runner,
    others: roots.filter((root) => root !== project.root),
  }));
  // As in the plugin, a root project without sources only gathers the others' tests.
  const hasCode = ({ root, others }: ChosenProject) =>
    root !== '.' || others.length === 0 || tree.exists('src');
  return all.filter((project) =>
    names.length > 0 ? names.includes(project.name) : project.runner && hasCode(project),
  );
}

/** Only the graph knows inferred targets, and only the tree a project that a calling generator has just made. */
async function allProjects(tree: Tree): Promise<Map<string, ProjectConfiguration>> {
  const { nodes } = await createProjectGraphAsync();
  const inferred = Object.values(nodes).filter(({ name }) => name !== WORKSPACE_PROJECT);
  const roots = new Set(inferred.map(({ data }) => data.root));
  const fresh = [...getProjects(tree)].filter(([, { root }]) => !roots.has(root));
  return new Map([...inferred.map(({ name, data }) => [name, data] as const), ...fresh]);
}
