export const spec = (title, ...criteria) =>
  `# ${title}\n\n## Acceptance criteria\n\n${criteria.map((text, at) => `- AC-${at + 1}: ${text}`).join('\n')}\n`;

/** A library whose one criterion is well tested. */
export const money = (runner = 'vitest') => ({
  runner,
  files: {
    'SPEC.md': spec('Money', 'Euros become cents.'),
    'src/index.ts': 'export function cents(euros: number): number {\n  return euros * 100;\n}\n',
    'src/index.spec.ts':
      "import { cents } from './index.js';\n\nit('AC-1: converts', () => expect(cents(3)).toBe(300));\n",
  },
});

/** Depends on `money`. Its test imports it by package name, and reads a file relative to the cwd. */
export const cart = (runner = 'vitest', { weak = false, uses = 'money', name = 'cart' } = {}) => ({
  runner,
  dependsOn: [uses],
  files: {
    'SPEC.md': spec('Cart', 'The total is the sum of the prices, in cents.', 'A discount is taken off.'),
    'fixtures/prices.json': '[2, 5]\n',
    'src/index.ts': `import { cents } from '@acme/${uses}';

export function total(prices: number[]): number {
  return cents(prices.reduce((sum, price) => sum + price, 0));
}

export function discounted(amount: number, discount: number): string {
  return \`EUR \${amount - discount}\`;
}
`,
    'src/index.spec.ts': `import { readFileSync } from 'node:fs';
import { discounted, total } from '@acme/${name}';

it('AC-1: adds up', () => {
  expect(total(JSON.parse(readFileSync('fixtures/prices.json', 'utf8')))).toBe(700);
});

it('AC-2: takes off', () => {
  expect(discounted(9, 2)).${weak ? 'toBeDefined()' : "toBe('EUR 7')"};
});
`,
  },
});

/** Workspace files with the plugin registered, as `init` would leave them. */
export function withPlugin(files, options, more = {}) {
  const nxJson = files['nx.json'];
  return {
    ...files,
    '.gitignore': 'node_modules\ndist\ntmp\n.nx\nreports\n.env*\n',
    'nx.json': {
      ...nxJson,
      plugins: [...nxJson.plugins, { plugin: 'nx-spec-check/plugin', options }],
      ...more,
    },
  };
}

export function verdicts(report) {
  const entries = report.features.flatMap(({ criteria }) => criteria);
  return Object.fromEntries(entries.map(({ id, verdict, status }) => [id, verdict ?? status]));
}

export const codes = (report) => report.findings.map(({ code }) => code);

/** Runs Nx, and tells which tasks really ran and which came from the cache. */
export async function runTasks(workspace, args, options) {
  const result = await workspace.nx([...args, '--outputStyle=static'], options);
  const lines = [...result.output.matchAll(/^> nx run (\S+)(.*)$/gm)];
  const tasks = (cached) =>
    lines
      .filter(([, , rest]) => /\[.*cache.*\]/.test(rest) === cached)
      .map(([, id]) => id)
      .sort();
  return { ...result, ran: tasks(false), cached: tasks(true) };
}
