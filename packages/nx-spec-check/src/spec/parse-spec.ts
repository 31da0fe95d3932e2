import { stripVTControlCharacters } from 'node:util';
import type { Finding } from '../report/model.js';
import { UserError } from '../user-error.js';
import { toCriteria } from './criteria.js';
import { nameFeature } from './feature-name.js';
import { filesSection } from './files-section.js';
import type { SpecDocument, SpecFormat } from './format.js';
import { freeForm } from './formats/free-form.js';
import { kiro } from './formats/kiro.js';
import { deltaOf, openSpec, type Delta } from './formats/openspec.js';
import { specKit } from './formats/spec-kit.js';
import { splitFrontMatter } from './front-matter.js';
import { findIdDefinitions } from './id-definitions.js';
import { compileIdPattern } from './ids.js';
import { LIMITS, MEGABYTE } from './limits.js';
import { readMarkdown, type Markdown } from './markdown.js';
import type { Feature } from './model.js';
import { passedOver } from './passed-over.js';
import { placeFiles, type Whereabouts } from './place-files.js';

/** The first that recognises a document reads it. */
const FORMATS: readonly SpecFormat[] = [openSpec, specKit, kiro, freeForm];

export interface ParseOptions extends Whereabouts {
  readonly idPattern?: string;
}

export interface ParsedSpec {
  readonly feature: Feature;
  /** Absent when nothing in the text was recognised. */
  readonly format?: SpecFormat['name'];
  readonly delta?: Delta;
  readonly findings: readonly Finding[];
  readonly notices: readonly Finding[];
}

/** Reads the criteria that a Markdown text defines. Only a bad `idPattern` throws: a bad spec gives findings. */
export function parseSpec(markdown: string, options: ParseOptions): ParsedSpec {
  const { spec, idPattern } = options;
  const custom = idPattern === undefined ? undefined : compileIdPattern(idPattern, 'y');
  try {
    return parse(markdown, options, custom);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return unreadableSpec(spec, error);
  }
}

export function unreadableSpec(spec: string, { message, fix }: { message: string; fix: string }): ParsedSpec {
  const feature = { ...nameFeature(spec), spec, draft: false, criteria: [], files: [] };
  return { feature, findings: [{ code: 'unreadable-spec', message, fix, file: spec }], notices: [] };
}

export const TOO_LARGE = {
  message: `This spec is larger than the limit of ${LIMITS.specBytes / MEGABYTE} MB.`,
  fix: 'Split it into several specs.',
};

function parse(markdown: string, options: ParseOptions, custom?: RegExp): ParsedSpec {
  const { spec, idPattern } = options;
  if (markdown.length > LIMITS.specBytes) return unreadableSpec(spec, TOO_LARGE);
  if (markdown.includes('\0'))
    return unreadableSpec(spec, {
      message: 'This spec is not UTF-8 text. It may be UTF-16.',
      fix: 'Save it as UTF-8.',
    });
  const front = splitFrontMatter(
    stripVTControlCharacters(markdown)
      .replace(/^\ufeff/, '')
      .replace(/\r\n?/g, '\n'),
  );
  const { blocks, unclosed } = readMarkdown(front.body);
  const document = { path: spec, blocks, ids: findIdDefinitions(blocks, custom) };
  const { format, definitions } = recognise(document);
  const { criteria, retired, findings } = toCriteria(blocks, definitions);
  const { files, notices } = placeFiles(filesSection(blocks, definitions), options);
  const { id, aliases } = nameFeature(spec, blocks.find(({ level }) => level === 1)?.text, front.feature);
  const here = (finding: Finding) => ({ ...finding, file: spec });
  return {
    feature: {
      id,
      spec,
      draft: front.draft,
      criteria,
      files,
      aliases,
      retired,
      ...(idPattern && { idPattern }),
    },
    format,
    delta: format === 'openspec' ? deltaOf(blocks) : undefined,
    findings: [...findings, ...hiddenCriteria(unclosed, format !== undefined, custom)].map(here),
    notices: [...notices, ...passedOver(document, format, definitions)].map(here),
  };
}

function recognise(document: SpecDocument) {
  for (const { name, read } of FORMATS) {
    const definitions = read(document);
    if (definitions) return { format: name, definitions };
  }
  return { definitions: [] };
}

function hiddenCriteria(unclosed: Markdown['unclosed'], isSpec: boolean, custom?: RegExp): Finding[] {
  if (!unclosed) return [];
  const { blocks } = readMarkdown(unclosed.content);
  const hides =
    findIdDefinitions(blocks, custom).length > 0 || (isSpec && blocks.some(({ level = 0 }) => level > 1));
  const message = `This ${unclosed.what} is never closed, so it hides the rest of the spec.`;
  return hides ? [{ code: 'unclosed-block', message, fix: 'Close it.', line: unclosed.line }] : [];
}
