import { SPEC } from './billing.mjs';

const [CODE, TESTS] = ['libs/billing/src/index.ts', 'libs/billing/src/billing.spec.ts'];
const BEHAVIORAL_CHECK = 'nx run billing:behavioral-check';

/** Each step makes its changes, then runs a command that must end with `status` and print all of `shows`. */
export const STORY = [
  {
    title: 'Add the plugin',
    run: 'nx g spec-check:init --no-interactive',
    status: 0,
    shows: [/CREATE libs\/billing\/SPEC\.md/],
  },
  {
    title: 'Write the criteria. The tests are green',
    write: { 'libs/billing/SPEC.md': SPEC },
    print: ['libs/billing/SPEC.md', CODE, TESTS],
    run: 'nx run billing:test',
    status: 0,
    shows: [/2 passed/],
  },
  {
    title: 'spec-check catches the skipped test',
    run: 'nx run billing:spec-check',
    status: 1,
    shows: [/✓ AC-1 /, /✓ AC-2 /, /✗ AC-3 .* skipped/],
  },
  {
    title: 'Now every criterion has a passing test. behavioral-check names the two weak ones',
    edits: [[TESTS, 'it.skip(', 'it(']],
    run: BEHAVIORAL_CHECK,
    status: 1,
    shows: [/✓ AC-1 .* killed/, /✗ AC-2 .* survived/, /✗ AC-3 .* survived/],
  },
  {
    title: 'Stronger tests expose a real bug',
    edits: [
      [TESTS, 'toBeDefined()', 'toBe(500)'],
      [TESTS, "toContain('$')", "toBe('$12.05')"],
    ],
    run: 'nx run billing:test',
    status: 1,
    shows: [/expected '\$12\.5' to be '\$12\.05'/],
  },
  {
    title: 'After the fix, every criterion is proven',
    edits: [[CODE, '${cents % 100}', "${String(cents % 100).padStart(2, '0')}"]],
    run: BEHAVIORAL_CHECK,
    status: 0,
    shows: [/3 of 3 criteria proven/],
  },
  {
    title: 'Nothing changed, so Nx replays the result',
    run: BEHAVIORAL_CHECK,
    status: 0,
    shows: [/3 of 3 criteria proven/, /billing:behavioral-check .*cache/],
  },
];
