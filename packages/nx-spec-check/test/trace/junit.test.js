import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseJunit } from '../../src/trace/junit/parse-junit.js';
import { specText, traced } from './cite.js';

// Each fixture was written by the runner that it is named after, from tests in a file named `AC-91…`.
const fixture = (name) => readFileSync(new URL(`fixtures/${name}.xml`, import.meta.url), 'utf8');
const RUNNERS = ['vitest', 'jest', 'node', 'mocha-junit', 'mocha-xunit', 'playwright', 'pytest'];

function check(xml, ...ids) {
  const { tests, faults } = parseJunit(xml, 'junit.xml');
  return traced({ 'lib/SPEC.md': specText(...ids) }, tests, { faults }).report;
}
const statuses = ({ features }) => features[0].criteria.map(({ status }) => status);
const suite = (inside, attributes = '') =>
  `<testsuite name="s" ${attributes}><testcase classname="c" name="AC-1"/>${inside}</testsuite>`;

describe.each(RUNNERS)('a report from %s', (runner) => {
  it('gives each status, and cites nothing from paths or output', () => {
    const report = check(fixture(runner), 'AC-1', 'AC-2', 'AC-3', 'AC-4', 'AC-5');
    const expectsFailure = ['playwright', 'pytest'].includes(runner);
    expect(statuses(report)).toEqual([
      'passed',
      'failing',
      'skipped',
      'passed',
      expectsFailure ? 'skipped' : 'untested',
    ]);
    expect(report.findings.map(({ criterion }) => criterion)).toEqual(['AC-2', 'AC-3', 'AC-5']);
  });

  it('never passes when it is cut off', async () => {
    const xml = fixture(runner).trimEnd();
    await fc.assert(
      fc.property(fc.nat(xml.length - 1), (length) => {
        expect(parseJunit(xml.slice(0, length))).toMatchObject({
          tests: [],
          faults: [{ kind: 'bad-report' }],
        });
      }),
      {
        seed: 5,
        numRuns: 200,
        examples: [...xml.matchAll(/>/g)].slice(0, -1).map(({ index }) => [index + 1]),
      },
    );
  });

  it('reads the same however it was saved', () => {
    const xml = fixture(runner);
    const variants = [
      `\ufeff${xml}`,
      `\n${xml}\n\n`,
      xml.replaceAll('\n', '\r\n'),
      xml.replace(/>\s+</g, '><'),
      xml.replace(/<testsuites?\b/, '<!-- by CI -->$& xmlns="urn:junit"'),
      xml.replaceAll('AC-', 'AC&#x2D;'),
    ];
    for (const variant of variants) expect(parseJunit(variant)).toEqual(parseJunit(xml));
  });
});

it('reads the dialect of Surefire', () => {
  const xml = `<testsuite name="com.acme.ac9.CartTest" tests="3" failures="0" errors="1" skipped="1">
    <properties><property name="fail" value="AC-90"/></properties>
    <testcase classname="com.acme.ac9.CartTest" name="testAc1AddsAnItem"><flakyFailure message="once"/></testcase>
    <testcase classname="com.acme.ac9.CartTest$Ac2Removal" name="removes"><error type="NullPointerException"/></testcase>
    <testcase classname="com.acme.ac9.CartTest" name="ac3_merges"><skipped/></testcase></testsuite>`;
  const report = check(xml, 'AC-1', 'AC-2', 'AC-3');
  expect([statuses(report), report.findings.length]).toEqual([['passed', 'failing', 'skipped'], 2]);
});

it.each([
  ['vitest-hook', 'failing', ['run-failed', 'failing-criterion'], /"checkout" failed/],
  ['node-hook', 'failing', ['failing-criterion'], /checkout > AC-1: pays/],
  ['vitest-broken', 'untested', ['load-failed'], /did not load[^]*no config/],
  ['jest-broken', 'untested', ['load-failed'], /did not load/],
  ['node-broken', 'untested', ['load-failed'], /did not load/],
  ['vitest-late', 'passed', ['run-failed'], /too late/],
  ['node-parent', 'passed', ['run-failed'], /a failure with no test/],
  ['node-empty', 'passed', ['bad-report', 'unknown-criterion'], /describe without tests/],
  ['jest-todo', 'passed', ['bad-report', 'unknown-criterion'], /it\.todo as a pass/],
])('PROMISE-3: fails on %s with the cause', (name, status, codes, cause) => {
  const report = check(fixture(name), 'AC-1');
  expect([statuses(report), report.findings.map(({ code }) => code)]).toEqual([[status], codes]);
  expect(report.findings[0].message).toMatch(cause);
});

it.each([
  ['empty', ' \n', /is empty/],
  ['without tests', '<testsuites tests="0"/>', /holds no tests/],
  ['of another kind', '<coverage><testcase name="AC-1"/></coverage>', /no JUnit report/],
  ['not XML', '{"tests": 1}', /not well-formed/],
  ['cut off', '<testsuite><testcase name="AC-1">', /cut off/],
  ['two reports in one', suite('') + suite(''), /well-formed|no JUnit report/],
  ['in UTF-16', Buffer.from(`\ufeff${suite('')}`, 'utf16le').toString(), /not UTF-8/],
  [
    'declaring entities',
    `<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b SYSTEM "other.xml">]>${suite('&b;')}`,
    /DOCTYPE/,
  ],
  [
    'nested too deep',
    `${'<testsuite>'.repeat(20_000)}${suite('')}${'</testsuite>'.repeat(20_000)}`,
    /limit of 100 /,
  ],
  ['too long', suite('<a/>'.repeat(1_000_000)), /limit of 1000000 elements/],
  ['counting a failure that it does not show', suite('', 'failures="1"'), /a failure with no test/],
  ['with an error outside any test', suite('<error message="setup"/>'), /a failure with no test/],
])('PROMISE-3: does not trust a report that is %s', (_, xml, cause) => {
  expect(check(xml, 'AC-1').findings).toMatchObject([
    { file: 'junit.xml', message: expect.stringMatching(cause) },
  ]);
});

it('takes a file without tests for no test', () => {
  const xml =
    '<testsuites><testcase name="test/AC-1.mjs" classname="test" file="/ci/test/AC-1.mjs"/></testsuites>';
  expect(statuses(check(xml, 'AC-1'))).toEqual(['untested']);
});

it('is not misled by output that looks like a report', () => {
  const output =
    '<system-out><![CDATA[</system-out></testcase><testcase name="AC-2"/><!DOCTYPE html>]]></system-out>';
  expect(
    parseJunit(suite(`<testcase name="b">${output}<failure/></testcase>`)).tests.map(({ titles, status }) => [
      titles.at(-1),
      status,
    ]),
  ).toEqual([
    ['AC-1', 'passed'],
    ['b', 'failed'],
  ]);
});
