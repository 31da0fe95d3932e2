import { assembleSpecs } from './assemble-specs.js';
import type { Specs } from './model.js';
import { parseSpec, type ParseOptions } from './parse-spec.js';

export interface SpecText {
  /** Relative to the workspace root, with `/`. */
  readonly path: string;
  readonly text: string;
  /** The user named this very file, so it must hold criteria. */
  readonly named?: boolean;
}

/** The features of one project, from the texts of its Markdown files. */
export function parseSpecs(texts: readonly SpecText[], options: Omit<ParseOptions, 'spec'> = {}): Specs {
  const parsed = texts.map(({ path, text }) => parseSpec(text, { ...options, spec: path }));
  const named = new Set(texts.filter((each) => each.named).map(({ path }) => path));
  return { ...assembleSpecs(parsed, named), projectRoot: options.projectRoot };
}
