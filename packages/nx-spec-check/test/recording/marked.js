import { markFiles } from '../../src/runners/marks/mark-files.js';

/** The marked texts of a workspace, whose first file is its one test file. */
export function markAll(texts, root = '.') {
  const files = Object.keys(texts);
  const marked = markFiles(new Set(files.slice(0, 1)), { root, files, read: (file) => texts[file] });
  return { ...texts, ...Object.fromEntries(marked) };
}

export const markTest = (code, path) => markAll({ [path]: code })[path];
