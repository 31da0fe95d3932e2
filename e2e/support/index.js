export { succeed } from './command.js';
export { inFolder, nxWorkspace } from './layout.js';
export { createWorkspace, emptyWorkspace } from './workspace.js';
