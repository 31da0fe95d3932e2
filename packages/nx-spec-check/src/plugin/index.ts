import type { CreateNodes, PreTasksExecution } from '@nx/devkit';
import { SPEC_GLOB } from '../spec/locations.js';
import { inferTargets } from './infer.js';

const PROJECT_FILES = 'project.json,package.json,nx.json,vite.config.*,vitest.config.*,jest.config.*';

export const name = 'nx-spec-check';

export const createNodes: CreateNodes = [SPEC_GLOB.replace(/\}$/, `,${PROJECT_FILES}}`), inferTargets];

export const preTasksExecution: PreTasksExecution = async (_options, { workspaceRoot, argv }) => {
  const { hashCommandLine } = await import('./command-line.js');
  Object.assign(process.env, await hashCommandLine(workspaceRoot, argv));
};
