import { formatFiles, logger, type GeneratorCallback, type Tree } from '@nx/devkit';
import { assertPlatform } from '../../plugin/assert-platform.js';
import { addSpec } from './add-spec.js';
import { chooseProjects } from './choose-projects.js';
import { registerPlugin } from './register-plugin.js';
import type { InitOptions } from './schema.js';

export default async function init(tree: Tree, options: InitOptions): Promise<GeneratorCallback> {
  assertPlatform();
  const names = [options.projects ?? []].flat().flatMap((list) => list.split(',').map((name) => name.trim()));
  const projects = await chooseProjects(tree, names.filter(Boolean));
  await registerPlugin(tree);
  const drafts = projects.flatMap((project) => addSpec(tree, project) ?? []);
  if (!options.skipFormat) await formatFiles(tree);
  return () => {
    for (const { name } of projects.filter(({ runner }) => !runner))
      logger.warn(
        `${name} runs neither Vitest nor Jest. Set the "junit" option of its spec-check target, and name a "testRunner" in its Stryker config.`,
      );
    if (projects.length === 0) logger.warn('No project runs Vitest or Jest, so none was given a spec.');
    if (drafts.length > 0)
      logger.info(
        `\nWrite your criteria in ${drafts[0]}${drafts.length > 1 ? ' and the other drafts' : ''}, cite their IDs in test titles, and remove "draft: true".\nThen run: nx affected -t behavioral-check`,
      );
  };
}
