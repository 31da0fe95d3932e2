import { appendFile, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { renderFixPrompt } from '../report/fix-prompt.js';
import { renderAnnotations } from '../report/github.js';
import { renderPage, type PageAssets } from '../report/html/page.js';
import { renderMarkdown } from '../report/markdown.js';
import type { Report } from '../report/model.js';
import { toMutationJson, type Sources } from '../report/mutation-json.js';
import type { Overview } from '../report/overview.js';
import { reportJson } from '../report/report-json.js';
import { tryGit } from '../workspace/git.js';
import { readText } from '../workspace/read-text.js';
import type { ReportFiles } from './report-folder.js';

/** What a target writes for one report. */
export async function filesOfReport(workspaceRoot: string, report: Report): Promise<ReportFiles> {
  const overview = { reports: [report], leftOvers: [] };
  const sources = await readSources(workspaceRoot, overview);
  return {
    'report.json': reportJson(report),
    'index.html': renderPage(overview, sources, await readPageAssets()),
    'mutation.json': report.mutants && `${JSON.stringify(toMutationJson(report, sources))}\n`,
    'fix.md': fixPrompt(overview),
  };
}

/** What `nx-spec-check report` writes for the whole workspace. */
export async function filesOfOverview(workspaceRoot: string, overview: Overview): Promise<ReportFiles> {
  return {
    'index.html': renderPage(overview, await readSources(workspaceRoot, overview), await readPageAssets()),
    'summary.md': renderMarkdown(overview),
    'fix.md': fixPrompt(overview),
  };
}

/** On GitHub Actions, adds to the step's summary and annotates lines. Elsewhere it does nothing. */
export async function tellGitHub(workspaceRoot: string, overview: Overview): Promise<void> {
  const { GITHUB_ACTIONS, GITHUB_STEP_SUMMARY, SPEC_CHECK_GITHUB } = process.env;
  if (GITHUB_ACTIONS !== 'true' || SPEC_CHECK_GITHUB === 'false') return;
  const prefix = tryGit(workspaceRoot, ['rev-parse', '--show-prefix'])?.toString().trim();
  process.stdout.write(renderAnnotations(overview.reports, prefix));
  if (GITHUB_STEP_SUMMARY) await appendFile(GITHUB_STEP_SUMMARY, `${renderMarkdown(overview)}\n`);
}

function fixPrompt({ reports }: Overview): string | undefined {
  return reports.some(({ outcome }) => outcome !== 'passed') ? renderFixPrompt(reports) : undefined;
}

async function readSources(workspaceRoot: string, { reports }: Overview): Promise<Sources> {
  const sources = new Map<string, string>();
  for (const file of new Set(reports.flatMap(({ mutants = [] }) => mutants.map((mutant) => mutant.file))))
    sources.set(file, (await readText(workspaceRoot, file)) ?? '');
  return sources;
}

export async function readPageAssets(): Promise<PageAssets> {
  const own = (name: string) => readFile(new URL(`../report/html/${name}`, import.meta.url), 'utf8');
  const viewer = createRequire(import.meta.url).resolve(
    'mutation-testing-elements/mutation-test-elements.js',
  );
  return {
    style: await own('style.css'),
    script: await own('client.js'),
    viewer: await readFile(viewer, 'utf8'),
  };
}
