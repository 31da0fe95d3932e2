// Each subject has two criteria: AC-1 with a strong test, and AC-2 with a test that passes whatever the text is.

const SPEC = `# Prices

## Acceptance criteria

- AC-1: Orders of 100 or more get 10 off.
- AC-2: A label shows the count and the name in capitals.
`;

const DISCOUNT = 'total >= 100 ? total - 10 : total';
const LABEL = '`${count} x ${name.trim().toUpperCase()}`';

function tests(imports, { discounted, label, before = '' }) {
  return `${imports}

${before}
it('AC-1: takes 10 off from 100', () => {
  expect(${discounted(99)}).toBe(99);
  expect(${discounted(100)}).toBe(90);
  expect(${discounted(150)}).toBe(140);
});

it('AC-2: makes a label', () => {
  expect(${label}).toBeDefined();
});
`;
}

const callsOn = (prefix) => ({
  discounted: (total) => `${prefix}discounted(${total})`,
  label: `${prefix}label(' tea ', 2)`,
});

/** Plain functions. With `self`, the test imports its project by that name; with `uses`, the code imports that project. */
export function plain({ self = './index.js', uses } = {}) {
  return {
    'SPEC.md': SPEC,
    'src/index.ts': `${uses ? `import * as base from '${uses}';\n` : ''}
export function discounted(total: number): number {
  return ${uses ? 'base.discounted(total)' : DISCOUNT};
}

export function label(name: string, count: number): string {
  return ${LABEL};
}
`,
    'src/prices.spec.ts': tests(`import { discounted, label } from '${self}';`, callsOn('')),
  };
}

export function nest() {
  return {
    'SPEC.md': SPEC,
    'src/index.ts': `import { Injectable } from '@nestjs/common';

@Injectable()
export class Discounts {
  apply(total: number): number {
    return ${DISCOUNT};
  }
}

@Injectable()
export class Prices {
  constructor(private readonly discounts: Discounts) {}

  discounted(total: number): number {
    return this.discounts.apply(total);
  }

  label(name: string, count: number): string {
    return ${LABEL};
  }
}
`,
    'src/prices.spec.ts': tests(
      "import { Test } from '@nestjs/testing';\nimport { Discounts, Prices } from './index';",
      {
        ...callsOn('prices.'),
        before: `let prices: Prices;

beforeEach(async () => {
  const module = await Test.createTestingModule({ providers: [Discounts, Prices] }).compile();
  prices = module.get(Prices);
});
`,
      },
    ),
  };
}

export function react() {
  return {
    'SPEC.md': SPEC,
    'src/index.ts': "export * from './prices';\n",
    'src/prices.tsx': `export function Total({ total }: { total: number }) {
  return <output>{${DISCOUNT}}</output>;
}

export function Label({ name, count }: { name: string; count: number }) {
  return <span>{${LABEL}}</span>;
}
`,
    'src/prices.spec.tsx': tests(
      "import { render } from '@testing-library/react';\nimport { Label, Total } from './prices';",
      {
        discounted: (total) => `Number(render(<Total total={${total}} />).container.textContent)`,
        label: 'render(<Label name=" tea " count={2} />).container.textContent',
      },
    ),
  };
}

export function angular() {
  return {
    'SPEC.md': SPEC,
    'src/index.ts': `import { Component, input } from '@angular/core';

@Component({ selector: 'lib-total', template: '{{ discounted() }}' })
export class Total {
  readonly total = input(0, { alias: 'amount' });

  discounted(): number {
    const total = this.total();
    return ${DISCOUNT};
  }
}

@Component({ selector: 'lib-label', template: '{{ label(" tea ", 2) }}' })
export class Label {
  label(name: string, count: number): string {
    return ${LABEL};
  }
}
`,
    'src/prices.spec.ts': tests(
      `import type { Type } from '@angular/core';
import { TestBed } from '@angular/core/testing';
import { Label, Total } from './index';`,
      {
        discounted: (total) => `Number(textOf(Total, { amount: ${total} }))`,
        label: 'textOf(Label, {})',
        before: `function textOf(component: Type<unknown>, inputs: Record<string, unknown>): string {
  const fixture = TestBed.createComponent(component);
  for (const [name, value] of Object.entries(inputs)) fixture.componentRef.setInput(name, value);
  fixture.detectChanges();
  return fixture.nativeElement.textContent;
}
`,
      },
    ),
  };
}
