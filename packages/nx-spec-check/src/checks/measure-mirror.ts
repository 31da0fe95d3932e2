import { existsSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import type { PartialStrykerOptions } from '@stryker-mutator/api/core';
import { buildStrykerConfig } from '../behavioral/build-config.js';
import type { Measured, Part } from '../behavioral/reuse.js';
import { fileOf } from '../behavioral/scope.js';
import { GLUE } from '../runners/protocol.js';
import { assembleMatrix } from '../stryker/assemble-matrix.js';
import { Channel } from '../stryker/channel.js';
import { defaultConcurrency } from '../stryker/concurrency.js';
import { named } from '../stryker/named-files.js';
import { pluginsFor } from '../stryker/plugins-for.js';
import { fromRoot } from '../stryker/probed/inputs.js';
import { startStryker } from '../stryker/run-stryker.js';
import { RUNNER_NAME, type PluginSettings } from '../stryker/settings.js';
import { UserError } from '../user-error.js';
import { buildMirror } from '../workspace/mirror.js';
import { pointAtSources } from '../workspace/mirror-packages.js';
import { openScratch, type Scratch } from '../workspace/mirror-scratch.js';
import type { MeasureRequest } from './measure.js';
import type { RunnerChoice } from './measure-runner.js';
import type { Past } from './recall.js';

export interface MirrorRequest extends MeasureRequest, Part {
  readonly baseConfig: PartialStrykerOptions;
  readonly runner: RunnerChoice;
  /** Gets the mirror and the files that were copied into it, before any of them is changed. */
  readonly onCopied?: (mirror: string, copies: readonly string[]) => void;
}

/** One Stryker run, in place, in a mirror that is gone afterwards. */
export async function measureInMirror(request: MirrorRequest, past?: Past): Promise<Measured> {
  const { project, scope, tests } = request;
  const scratch = openScratch(project);
  try {
    // Stryker mutates only what lies below its working directory.
    const base = scope.every((entry) => !posix.relative(`/${project.root}`, `/${entry}`).startsWith('..'))
      ? project.root
      : '.';
    const copies = buildMirror(project, scratch.mirror);
    request.onCopied?.(scratch.mirror, copies);
    const mutated = [...new Set(scope.map(fileOf))];
    checkCopies(scratch.mirror, mutated);
    pointPackagesAtSources(request, scratch.mirror);
    const run = startStryker(scratch, {
      cwd: join(scratch.mirror, base),
      config: configFor(request, scratch, base, mutated),
      neighbours: (request.concurrency ?? request.baseConfig.concurrency) ? undefined : tmpdir(),
    });
    const sources = new Map(mutated.map((file) => [file, readFileSync(join(scratch.mirror, file), 'utf8')]));
    await markTests(
      request,
      scratch.mirror,
      copies.filter((file) => !sources.has(file)),
    );
    const channel = new Channel(scratch.channel);
    const recall = request.incremental ? (await import('./recall.js')).recallOf(sources, past) : undefined;
    if (recall) channel.writeRecall(recall);
    const results = await run(request.onProgress);

    const survey = channel.readSurvey();
    if (!survey) throw new Error('Stryker finished without a first run of the tests');
    return assembleMatrix({
      tests,
      survey,
      trials: channel.readTrials(),
      results: results.map((result) => ({
        ...result,
        fileName: fromRoot(result.fileName, { root: scratch.mirror }),
      })),
      sources,
      cwd: testFolder(request),
      selection: request.selection,
      witnesses: request.witnesses ?? true,
      recall,
      earlier: past?.earlier,
      scrub: scratch.scrub,
    });
  } finally {
    scratch.remove();
  }
}

function testFolder({ project }: MirrorRequest): string {
  return project.test?.cwd ?? project.root;
}

/** A write through a link would reach the user's own file. */
function isCopy(mirror: string, file: string): boolean {
  return existsSync(join(mirror, file)) && realpathSync(join(mirror, file)) === join(mirror, file);
}

function checkCopies(mirror: string, mutated: readonly string[]): void {
  const linked = mutated.find((file) => !isCopy(mirror, file));
  if (linked)
    throw new UserError(
      'bad-stryker-config',
      `${linked} is outside the project, or ignored by git, and cannot be mutated.`,
      'Leave it out of "mutate" in the Stryker config.',
    );
}

/** Comes before any runner starts, since Node and Jest read each `package.json` only once. */
function pointPackagesAtSources({ project, mutateDependencies }: MirrorRequest, mirror: string): void {
  for (const root of [project.root, ...(mutateDependencies ? project.dependencyRoots : [])]) {
    if (isCopy(mirror, posix.join(root, 'package.json'))) pointAtSources(join(mirror, root));
  }
}

async function markTests(
  { project, tests, runner }: MirrorRequest,
  mirror: string,
  files: readonly string[],
): Promise<void> {
  if (runner.version === undefined && runner.name !== 'mocha') return;
  const { markFiles } = await import('../runners/marks/mark-files.js');
  const read = (file: string) => readFileSync(join(mirror, file), 'utf8');
  const testFiles = new Set(tests.flatMap((test) => test.file ?? []));
  for (const [file, text] of markFiles(testFiles, { root: project.root, files, read }))
    writeFileSync(join(mirror, file), text);
}

function configFor(
  request: MirrorRequest,
  scratch: Scratch,
  base: string,
  mutated: readonly string[],
): PartialStrykerOptions {
  const { project, baseConfig, runner, scope, tests, selection, shard } = request;
  const projectFolder = join(scratch.mirror, project.root);
  const config = buildStrykerConfig(
    { mutate: scope.map((entry) => named(posix.relative(`/${base}`, `/${entry}`))), tests },
    { ...baseConfig, ...pluginsFor(baseConfig, runner.name, projectFolder), testRunner: runner.name },
  );
  const given = (baseConfig[runner.name] as { configFile?: string } | undefined)?.configFile;
  const specCheck: PluginSettings = {
    ...(config['specCheck'] as PluginSettings),
    root: scratch.mirror,
    origin: realpathSync(project.workspaceRoot),
    cwd: testFolder(request),
    configFile: given
      ? posix.join(project.root, given)
      : project.test?.runner === runner.name
        ? project.test.configFile
        : undefined,
    project: project.root,
    args: project.test?.runner === runner.name ? project.test.args : undefined,
    env: project.test?.env,
    stock: runner.stock,
    incremental: request.incremental,
    channel: scratch.channel,
    mutated,
    selection,
    shard,
  };
  // Without a file of its own, Stryker would merge in whichever config it finds.
  const configFile = join(scratch.temp, 'stryker.json');
  writeFileSync(configFile, '{}');
  return {
    ...config,
    specCheck,
    configFile,
    inPlace: true,
    tempDirName: join(scratch.temp, 'backup'),
    tsconfigFile: join(projectFolder, baseConfig.tsconfigFile ?? 'tsconfig.json'),
    // A host that has no more work takes its folder away, even while Stryker lists the files.
    ignorePatterns: [`${GLUE}*`],
    // Vitest checks no types, and the probe switches that off in Jest.
    disableTypeChecks: runner.version === undefined && (baseConfig.disableTypeChecks ?? true),
    concurrency: request.concurrency ?? baseConfig.concurrency ?? defaultConcurrency(),
    reporters: [RUNNER_NAME],
    thresholds: { break: null },
    dryRunOnly: false,
    logLevel: 'error' as PartialStrykerOptions['logLevel'],
    fileLogLevel: 'off' as PartialStrykerOptions['logLevel'],
  };
}
