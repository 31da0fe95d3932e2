import { formatFiles, logger, type Tree } from '@nx/devkit';
import { collectReports } from '../../checks/collect-reports.js';
import { runNx } from '../../checks/run-nx.js';
import { WORKSPACE_PROJECT } from '../../report/folders.js';
import { clip } from '../../report/words.js';
import { isCalled } from '../../spec/feature-name.js';
import type { TestStubsOptions } from './schema.js';
import { stubFile } from './stub-file.js';
import { stubsFor } from './stub-text.js';

/** With one of these, a criterion may look untested only because its test did not run. */
const UNSOUND = ['load-failed', 'bad-report'];

/** Only a run can tell which criteria have a test, so this runs `spec-check`. A stub counts as a test that is to do. */
export default async function testStubs(
  tree: Tree,
  { project, feature: wanted }: TestStubsOptions,
): Promise<void> {
  const alone = project !== undefined && wanted === undefined;
  const { output } = runNx(
    tree.root,
    alone ? ['run', `${project}:spec-check`] : ['run-many', '--targets=spec-check'],
  );
  const checked = (await collectReports(tree.root)).current.filter(
    ({ report }) => report.target === 'spec-check',
  );
  const chosen = checked.filter(({ report }) => project === undefined || report.project === project);
  if (chosen.length === 0)
    throw new Error(`spec-check gave no result${project ? ` for ${project}` : ''}:\n${clip(output, 4000)}`);
  const rootLevel = checked.flatMap(({ report }) =>
    report.project === WORKSPACE_PROJECT ? report.features : [],
  );
  const isWanted = ({ id }: { id: string }) => wanted === undefined || isCalled({ id }, wanted);

  let written = 0;
  let matched = false;
  for (const { projectRoot, report } of chosen.filter((each) => each.report.project !== WORKSPACE_PROJECT)) {
    const fault = report.findings.find(({ code }) => report.outcome === 'error' || UNSOUND.includes(code));
    if (fault) throw new Error(`The tests of ${report.project} have to run first: ${fault.message}`);
    const known = report.features.flatMap(({ criteria }) =>
      criteria.flatMap(({ tests }) => tests.flatMap(({ file }) => file ?? [])),
    );
    for (const feature of [...report.features, ...(project && wanted ? rootLevel : [])].filter(isWanted)) {
      matched = true;
      const untested = feature.criteria.filter(
        ({ status, required, waived }) => status === 'untested' && required && !waived,
      );
      if (untested.length === 0) continue;
      const { path, opening } = stubFile(tree, projectRoot, feature.id, known);
      const before = tree.read(path, 'utf8');
      const stubs = stubsFor(feature, untested, tree.read(feature.spec, 'utf8') ?? '');
      tree.write(path, `${before === null ? opening : `${before.trimEnd()}\n\n`}${stubs.join('\n')}\n`);
      written += stubs.length;
    }
  }
  if (wanted !== undefined && !matched)
    throw new Error(
      `No feature named "${wanted}" was checked. A root-level one needs --project, and is checked once each project's spec-check passes.`,
    );
  if (written === 0) logger.info('No criterion of these projects lacks a test.');
  if (wanted === undefined && rootLevel.length > 0)
    logger.info(
      'For a root-level spec, name it with --feature, and the project for its stubs with --project.',
    );
  await formatFiles(tree);
}
