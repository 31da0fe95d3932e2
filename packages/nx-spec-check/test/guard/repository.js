import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

export const SPEC = `# Cart

- AC-1: The total is the sum of the prices.
- AC-2: A discount never exceeds the total.
`;

export const CART = {
  'nx.json': { plugins: ['nx-spec-check/plugin'] },
  'libs/cart/project.json': { name: 'cart' },
  'libs/cart/SPEC.md': SPEC,
  'libs/cart/stryker.config.json': { thresholds: { break: 80 } },
  'libs/cart/src/total.ts': `export function total(prices) {
  let sum = 0;
  for (const price of prices) sum += price;
  return sum;
}
`,
  'libs/cart/src/discount.ts': `export function discount(amount, total) {
  return Math.min(amount, total);
}
`,
  'libs/cart/src/cart.spec.ts': `it('AC-1: adds up', () => {
  expect(total([1, 2])).toBe(3);
});

it('AC-2: caps a discount', () => {
  expect(discount(9, 5)).toBe(5);
});
`,
};

/** A real git repository with these files on `main`, and a branch checked out. It is removed after the test. */
export function repository(files = CART, { folder = '.' } = {}) {
  const top = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'spec-check-git-')));
  onTestFinished(() => fs.rmSync(top, { recursive: true, force: true }));
  const root = join(top, folder);
  const settings = ['user.name=fixture', 'user.email=fixture@example.invalid', 'commit.gpgsign=false'];
  const git = (...args) =>
    execFileSync('git', [...settings.flatMap((each) => ['-c', each]), ...args], {
      cwd: top,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  const read = (file) => fs.readFileSync(join(root, file), 'utf8');
  /** A content is text, an object for JSON, `null` to delete the file, or a function of the old text. */
  const write = (changes) => {
    for (const [file, given] of Object.entries(changes)) {
      const content = typeof given === 'function' ? given(read(file)) : given;
      if (typeof given === 'function' && content === read(file))
        throw new Error(`The edit leaves ${file} as it was`);
      fs.mkdirSync(dirname(join(root, file)), { recursive: true });
      if (content === null) fs.rmSync(join(root, file), { recursive: true });
      else
        fs.writeFileSync(
          join(root, file),
          typeof content === 'string' ? content : JSON.stringify(content, null, 2),
        );
    }
  };
  const commit = () => {
    git('add', '--all');
    git('commit', '--quiet', '--allow-empty', '--message', 'Change');
  };
  git('init', '--quiet', '--initial-branch=main');
  write(files);
  commit();
  git('switch', '--quiet', '--create', 'change');
  return { top, root, git, read, write, commit };
}

export function replace(from, to) {
  return (text) => text.replace(from, to);
}
