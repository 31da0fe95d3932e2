import type { Element } from './xml.js';

/** A `testcase` in its `testsuite` elements, the outermost first. */
export interface Case {
  readonly element: Element;
  readonly suites: readonly Element[];
}

export interface Naming {
  readonly file?: string;
  readonly titles: readonly string[];
}

/** Where a reporter puts the describes, the title and the file. A path must never be read as a title. */
export interface Dialect {
  readonly name: 'jest' | 'node' | 'mocha' | 'common';
  recognises(root: Element, cases: readonly Case[]): boolean;
  nameOf(each: Case): Naming;
}

export function isPath(text: string): boolean {
  return (
    /\.(?:[cm]?[jt]sx?|vue|svelte|py|feature)$/.test(text) &&
    (!/\s/.test(text) || (/\.(?:spec|test|cy)\.\w+$/.test(text) && /^[^\s:]+[/\\]/.test(text)))
  );
}

const fileOf = ({ element, suites }: Case) => element.attributes.file ?? suites.at(-1)?.attributes.file;

/** jest-junit writes the describes and the title into both `classname` and `name`. */
const jest: Dialect = {
  name: 'jest',
  recognises: (root, cases) =>
    root.attributes.name === 'jest tests' ||
    (root.attributes.name !== 'Mocha Tests' &&
      cases.every(({ element: { attributes } }) => attributes.classname === attributes.name)),
  nameOf(each) {
    const { name = '', classname = '' } = each.element.attributes;
    // Its suite is called after the file's first describe, which says nothing about the other tests.
    const suite = each.suites.at(-1)?.attributes.name ?? '';
    const describes = isPath(classname) || name.includes(classname) ? [] : [classname];
    return { file: fileOf(each) ?? [classname, suite].find(isPath), titles: [...describes, name] };
  },
};

/** node:test nests a `testsuite` for each describe. */
const node: Dialect = {
  name: 'node',
  recognises: (root, cases) =>
    root.children.some(({ text }) => /^\s*duration_ms /.test(text ?? '')) ||
    (root.attributes.tests === undefined &&
      cases.every(({ element }) => element.attributes.classname === 'test')),
  nameOf: (each) => ({
    file: fileOf(each),
    // It escapes a quotation mark twice.
    titles: [...each.suites, each.element].map(({ attributes }) =>
      (attributes.name ?? '').replaceAll('&quot;', '"'),
    ),
  }),
};

/** mocha-junit-reporter writes the full title into one attribute, and the test's own title into the other. */
const mocha: Dialect = {
  name: 'mocha',
  recognises: (root) =>
    root.name === 'testsuites' &&
    (root.attributes.name === 'Mocha Tests' ||
      root.children.some(({ attributes }) => attributes.name === 'Root Suite')),
  nameOf(each) {
    const { name = '', classname = '' } = each.element.attributes;
    const [own, full] = name.length < classname.length ? [name, classname] : [classname, name];
    return {
      file: fileOf(each),
      titles: full.endsWith(own) ? [full.slice(0, full.length - own.length), own] : [classname, name],
    };
  },
};

/** `classname` is a file in Vitest and Playwright, the describes in Mocha's xunit, and a class in pytest and Surefire. */
const common: Dialect = {
  name: 'common',
  recognises: () => true,
  nameOf(each) {
    const { name = '', classname = '' } = each.element.attributes;
    const suite = each.suites.at(-1)?.attributes.name;
    const titles = name.split(/ [>›] /);
    const file = fileOf(each);
    if (isPath(classname) || (classname === suite && /\.[cm]?[jt]sx?$/.test(classname)))
      return { file: file ?? classname, titles };
    if (!/^[\w$-]+(?:\.[a-z_][\w$-]*)+$/i.test(classname) || /\.[cm]?[jt]sx?$/.test(file ?? ''))
      return { file, titles: [classname, ...titles] };
    // Packages and modules are a path. Classes, which start with a capital, are describes.
    const parts = classname.split(/[.$]/);
    const firstClass = parts.findIndex((part) => /^[A-Z].*[a-z]/.test(part));
    return { file, titles: [...(firstClass < 0 ? [] : parts.slice(firstClass)), ...titles] };
  },
};

export function dialectOf(root: Element, cases: readonly Case[]): Dialect {
  return [mocha, node, jest].find((dialect) => dialect.recognises(root, cases)) ?? common;
}
