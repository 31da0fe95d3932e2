import type { ProjectGraph } from '@nx/devkit';
import type { ProjectFacts } from './model.js';
import { testEnv } from './test-env.js';
import { testSetupOf } from './test-setup.js';

export async function projectFacts(
  workspaceRoot: string,
  graph: ProjectGraph,
  name: string,
): Promise<ProjectFacts> {
  const project = graph.nodes[name]?.data;
  if (!project) throw new Error(`The project graph has no project "${name}"`);
  const rootsOf = (names: Iterable<string>) =>
    [...names].flatMap((each) => graph.nodes[each]?.data.root ?? []).sort();
  // A set's iterator also visits what is added on the way.
  const reached = new Set([name]);
  for (const each of reached) {
    for (const { target } of graph.dependencies[each] ?? []) if (graph.nodes[target]) reached.add(target);
  }
  reached.delete(name);
  const test = testSetupOf(project);
  return {
    workspaceRoot,
    name,
    root: project.root,
    test: test && { ...test, env: { ...(await testEnv(workspaceRoot, project.root)), ...test.env } },
    dependencyRoots: rootsOf(reached),
    projectRoots: rootsOf(Object.keys(graph.nodes)),
  };
}
