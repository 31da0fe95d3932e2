import { readFile } from 'node:fs/promises';
import { posix, resolve } from 'node:path';
import { globSync, isDynamicPattern } from 'tinyglobby';
import type { Finding } from '../report/model.js';
import { assembleSpecs } from '../spec/assemble-specs.js';
import { LIMITS } from '../spec/limits.js';
import { isNeverASpec, isSpecPath, SPEC_GLOB } from '../spec/locations.js';
import type { Specs } from '../spec/model.js';
import { parseSpec, TOO_LARGE, unreadableSpec, type ParsedSpec } from '../spec/parse-spec.js';
import { matchFiles, statOf, type Match } from './match-files.js';
import { underPatternClock } from './pattern-clock.js';

export interface SpecsRequest {
  readonly workspaceRoot: string;
  readonly projectRoot: string;
  /** Paths, folders or globs, from the project or the workspace root. They replace the search of the usual places. */
  readonly specs?: readonly string[];
  /** The files in the usual places, when the caller has listed them. They are read beside `specs`. */
  readonly found?: readonly string[];
  readonly idPattern?: string;
  /** The roots of other projects, which the search leaves out. */
  readonly excludeRoots?: readonly string[];
}

/** Reads the specs of a project. A bad spec gives findings, and only a bad `idPattern` throws. */
export async function readSpecs(request: SpecsRequest): Promise<Specs> {
  const { workspaceRoot, projectRoot, specs = [] } = request;
  const matches = matchFiles(workspaceRoot, projectRoot, specs, '.md');
  const found = request.found ?? (specs.length > 0 ? [] : searchUsualPlaces(request));
  const named = new Set(matches.flatMap(({ files, literal }) => (literal ? files : [])));
  const globbed = matches.flatMap(({ files }) => files).filter((path) => !isNeverASpec(path));
  const parsed: ParsedSpec[] = [];
  for (const spec of [...new Set([...named, ...globbed, ...found.filter(isSpecPath)])].sort())
    parsed.push(await readSpec(spec, request));
  const assembled = assembleSpecs(parsed, named);
  const read = new Set(assembled.features.map(({ spec }) => spec));
  const missing = matches.filter(({ files }) => !files.some((file) => read.has(file))).map(missingSpec);
  return { ...assembled, findings: [...missing, ...assembled.findings], projectRoot };
}

function searchUsualPlaces({ workspaceRoot, projectRoot, excludeRoots = [] }: SpecsRequest): string[] {
  const nested = excludeRoots
    .map((root) => posix.relative(`/${projectRoot}`, `/${root}`))
    .filter((path) => path !== '' && !path.startsWith('..'));
  const ignore = [
    '**/{node_modules,.git,.nx,dist}/**',
    '{tmp,coverage,reports}/**',
    ...nested.map((root) => `${root}/**`),
  ];
  const cwd = resolve(workspaceRoot, projectRoot);
  return globSync(SPEC_GLOB, { cwd, dot: true, ignore, followSymbolicLinks: false }).map((path) =>
    posix.join(projectRoot, path),
  );
}

async function readSpec(
  spec: string,
  { workspaceRoot, projectRoot, idPattern }: SpecsRequest,
): Promise<ParsedSpec> {
  if ((statOf(workspaceRoot, spec)?.size ?? 0) > LIMITS.specBytes) return unreadableSpec(spec, TOO_LARGE);
  let text: string;
  try {
    text = await readFile(resolve(workspaceRoot, spec), 'utf8');
  } catch (error) {
    const message = `This spec cannot be read (${(error as NodeJS.ErrnoException).code}).`;
    return unreadableSpec(spec, { message, fix: 'Check the file and its permissions.' });
  }
  const exists = (entry: string) =>
    statOf(workspaceRoot, entry) !== undefined ||
    (isDynamicPattern(entry) &&
      globSync(entry, { cwd: workspaceRoot, ignore: ['**/node_modules/**'] }).length > 0);
  return underPatternClock(idPattern, text.length / 40, () =>
    parseSpec(text, { spec, projectRoot, idPattern, exists }),
  );
}

function missingSpec({ pattern, files }: Match): Finding {
  const message =
    files.length === 0
      ? `No spec was found at ${pattern}.`
      : `No criteria were recognised in any file at ${pattern}.`;
  return { code: 'missing-spec', message, fix: 'Correct the path, or write the spec.' };
}
