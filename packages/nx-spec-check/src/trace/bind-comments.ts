import type { Finding } from '../report/model.js';
import { claimsIn } from './comment-claims.js';
import { sitesIn, type Site } from './comment-sites.js';
import { fullTitle } from './full-title.js';
import { idMentions } from './id-mentions.js';
import type { TestOutcome } from './model.js';

export interface Bound {
  readonly tests: readonly TestOutcome[];
  /** The comments that cite nothing, though their writer meant them to. */
  readonly notices: readonly Finding[];
}

/**
 * Hands each `Validates:` comment of a test file to the tests that really ran from the place it stands on.
 * A report without lines is matched by titles, and only where they are certain.
 */
export function bindComments(source: string, path: string, tests: readonly TestOutcome[]): Bound {
  const parsed = sitesIn(source, path);
  if (!parsed)
    return {
      tests,
      notices: [unbound('This file could not be parsed, so its comments cite nothing.', path)],
    };
  const { sites } = parsed;
  const claims = sites
    .map((site) => ({ site, comment: site.comments.map(({ value }) => value).join('\n') }))
    .filter(({ comment }) => claimsIn(comment).length > 0);
  const byTitle = Map.groupBy(
    sites.filter(({ kind }) => kind === 'test'),
    (site) => fullTitle(titlesOf(site)),
  );
  const byLine = Map.groupBy(sites, ({ firstLine }) => firstLine);
  const isUnder = (site: Site | undefined, outer: Site): boolean =>
    site !== undefined && (site === outer || isUnder(site.parent, outer));

  const ranFrom = ({ line, titles }: TestOutcome, site: Site) => {
    if (line === undefined)
      return byTitle.get(fullTitle(titles))?.every((each) => isUnder(each, site)) === true;
    if (line < site.firstLine || line > site.lastLine) return false;
    // Several tests can start on one line. Then the title decides.
    const sharesLine = byLine.get(line)?.some((other) => !isUnder(other, site) && !isUnder(site, other));
    return !sharesLine || (site.title !== undefined && titles.includes(site.title));
  };
  const bound = tests.map((test) => {
    const comments = claims.filter(({ site }) => ranFrom(test, site)).map(({ comment }) => comment);
    return comments.length > 0 ? { ...test, comments: comments.reverse() } : test;
  });
  const placed = new Set(claims.flatMap(({ site }) => site.comments));
  const notices = parsed.comments
    .filter(
      (comment) =>
        !placed.has(comment) && claimsIn(comment.value).some((claim) => idMentions(claim).length > 0),
    )
    .map(({ loc }) =>
      unbound('This comment is on no test or describe, so it cites nothing.', path, loc?.start.line),
    );
  return { tests: bound, notices };
}

function unbound(message: string, file: string, line?: number): Finding {
  const fix = 'Put the comment just above the test that it is about, or cite the criterion in the title.';
  return { code: 'unbound-comment', message, fix, file, line };
}

function titlesOf(site: Site | undefined): string[] {
  if (!site) return [];
  return site.kind === 'loop' ? titlesOf(site.parent) : [...titlesOf(site.parent), site.title ?? '\0'];
}
