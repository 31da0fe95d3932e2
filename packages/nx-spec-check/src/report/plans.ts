import type { MutationPlan } from '../behavioral/plan.js';
import { printLines, type Line } from './terminal-lines.js';
import { count } from './words.js';

/** What a run would do for each criterion. The files stand once for each feature, as its criteria share them. */
export function renderPlans(plans: readonly MutationPlan[]): string {
  const lines = [...Map.groupBy(plans, ({ featureId }) => featureId)].flatMap(([feature, own]): Line[] => {
    const files = [...new Set(own.flatMap(({ mutate }) => mutate))];
    return [
      `Plan for ${feature}`,
      ...(files.length > 0 ? ['', `  ${count(files.length, 'file')} to mutate`] : []),
      ...files.map((file) => `    ${file}`),
      ...own.flatMap(({ acName, tests }) => [
        '',
        `  ${acName}  ${count(tests.length, 'test')}`,
        ...tests.map(
          ({ file, line, titles }) => `    ${[file, line].filter(Boolean).join(':')}  ${titles.join(' > ')}`,
        ),
      ]),
      '',
    ];
  });
  return printLines(lines);
}
