import { createHash } from 'node:crypto';
import { toMutationJson, type Sources } from '../mutation-json.js';
import { headline, LEFT_OVER_NOTE, outcomeOf, titleOf, type Overview } from '../overview.js';
import { rowsOf, type Standing } from '../standing.js';
import { dataElement, Markup, markup } from './markup.js';
import { list, projectSection } from './project.js';

/** What the page carries within it, so that it works offline. */
export interface PageAssets {
  readonly style: string;
  readonly script: string;
  /** The bundle of mutation-testing-elements. */
  readonly viewer: string;
}

const KIND_NAMES: Record<Standing['kind'], string> = {
  failing: 'Failing',
  proven: 'Proven',
  tested: 'Tested',
  unchecked: 'Not checked',
  waived: 'Waived',
  baselined: 'In the baseline',
  draft: 'Draft',
  optional: 'Optional',
};

/** One self-contained page. The matrix is plain HTML; scripts add the filters and the source view. */
export function renderPage(overview: Overview, sources: Sources, assets: PageAssets): string {
  const { reports, leftOvers } = overview;
  const [only, ...others] = reports;
  const mutated = reports.some(({ mutants = [] }) => mutants.length > 0);
  const scripts = [...(mutated ? [assets.viewer] : []), assets.script].map((code) =>
    code.replaceAll('\r\n', '\n').replace(/<(?=\/script|!--)/gi, '\\x3C'),
  );
  const hashes = scripts.map((code) => `'sha256-${createHash('sha256').update(code).digest('base64')}'`);
  return markup`<!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src ${hashes.join(' ')}">
    <title>${only && others.length === 0 ? titleOf(only) : 'spec-check'}: ${headline(overview)}</title>
    <style>${new Markup(assets.style)}</style>
    </head>
    <body>
    <header>
      <h1>Acceptance criteria <span class="outcome" data-outcome="${outcomeOf(overview)}">${headline(overview)}</span></h1>
      <button type="button" id="theme" aria-pressed="false">Dark theme</button>
    </header>
    <main>
      ${filters(overview)}
      ${list('Out of date', leftOvers, ({ folder, reason }) => markup`<code>${folder}</code> ${reason}`, true)}
      ${leftOvers.length > 0 && markup`<p>${LEFT_OVER_NOTE}</p>`}
      ${reports.map(projectSection)}
    </main>
    <dialog aria-labelledby="source-title">
      <form method="dialog"><h2 id="source-title"></h2><button autofocus>Close</button></form>
    </dialog>
    ${reports.map((report, at) => (report.mutants?.length ? dataElement(`mutation-${at}`, toMutationJson(report, sources)) : undefined))}
    ${scripts.map((code) => markup`<script>${new Markup(code)}</script>`)}
    </body>
    </html>
  `.source;
}

function filters({ reports }: Overview): Markup | false {
  const rows = reports.flatMap((report) => rowsOf(report));
  const byKind = Map.groupBy(rows, ({ standing }) => standing.kind as string);
  const choices = Object.entries(KIND_NAMES).flatMap(([kind, name]) => {
    const amount = byKind.get(kind)?.length;
    return amount
      ? markup`<label><input type="radio" name="kind" value="${kind}"> ${name} (${amount})</label>`
      : [];
  });
  return (
    rows.length > 0 &&
    markup`<form id="filters" role="search">
      <input type="search" name="words" aria-label="Filter by feature, criterion, test or file" placeholder="Filter by feature, criterion, test or file">
      <div role="radiogroup" aria-label="Result"><label><input type="radio" name="kind" value="" checked> All (${rows.length})</label>${choices}</div>
      <output class="quiet" name="shown"></output>
    </form>`
  );
}
