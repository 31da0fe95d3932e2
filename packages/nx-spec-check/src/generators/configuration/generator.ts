import type { Tree } from '@nx/devkit';
import init from '../init/generator.js';
import type { ConfigurationOptions } from './schema.js';

/** It registers the plugin too, without which the new spec would bring no target. */
export default function configuration(tree: Tree, { project, skipFormat }: ConfigurationOptions) {
  return init(tree, { projects: [project], skipFormat });
}
