/* global document, getComputedStyle */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { findChromium } from '../../../../tools/chromium.mjs';
import { readPageAssets } from '../../src/checks/publish-files.js';
import { renderPage } from '../../src/report/html/page.js';
import { failedReport, FILE, overviewOf, SOURCE, TRICKY } from './reports.js';

const folder = mkdtempSync(join(tmpdir(), 'spec-check-page-'));
let browser;

beforeAll(async () => {
  browser = await chromium.launch({ executablePath: findChromium() });
});

afterAll(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Opens a page from disk, offline. The test fails if the page logs an error or asks for anything. */
async function open(overview, { source = SOURCE, ...options } = {}) {
  const file = join(folder, 'index.html');
  writeFileSync(file, renderPage(overview, new Map([[FILE, source]]), await readPageAssets()));
  const page = await browser.newPage({ offline: true, ...options });
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('request', (request) => !/^data:|index\.html/.test(request.url()) && faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(pathToFileURL(file).href);
  return page;
}

const shown = (page) => page.locator('.criterion:visible > summary b').allTextContents();

it('shows each result as a mark and a word, and the evidence of a failing one, even without scripts', async () => {
  const page = await open(overviewOf(failedReport()), { javaScriptEnabled: false });
  const rows = await page.locator('.criterion > summary').allInnerTexts();
  expect(rows.map((row) => row.replace(/\s+/g, ' ').trim())).toEqual([
    '✓ AC-1 totals include tax killed 100%',
    '✗ AC-2 refunds never exceed the charge survived 33%',
    '~ AC-3 refunds look right waived',
  ]);
  const text = await page.locator('main').innerText();
  expect(text).toMatch(/AC-2: caps a refund[^]*\+ return Math\.max[^]*saw 900 instead of 500/);
  expect(text).toContain('Unseen survivors');
});

it('filters by result and by words, and opens a row, from the keyboard', async () => {
  const page = await open(overviewOf(failedReport()));
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press('Tab', 'Tab', 'Tab', 'ArrowRight');
  expect(await shown(page)).toEqual(['AC-2']);
  await press('ArrowLeft', 'Shift+Tab', 'T', 'a', 'x', 'Enter');
  expect(await shown(page)).toEqual(['AC-1']);
  expect(await page.locator('output').innerText()).toBe('1 shown');
  await press('Tab', 'Tab', 'Tab', 'Enter');
  expect(await page.getByText('AC-1: a test').isVisible()).toBe(true);
});

it('narrows the source view to what one criterion reaches and kills', async () => {
  const page = await open(overviewOf(failedReport()));
  const statuses = async () => {
    await page.locator('mte-file').getByText('Math').first().waitFor();
    return page.locator('mte-file').evaluate(({ model }) => model.mutants.map(({ status }) => status));
  };
  const button = page.getByRole('button', { name: 'Show the code that AC-2 reaches' });
  await button.press('Enter');
  expect(await statuses()).toEqual(['Survived', 'Survived', 'Survived']);
  await page.keyboard.press('Escape');
  await page.locator('mutation-test-report-app').waitFor({ state: 'detached' });
  expect(await button.evaluate((element) => element === document.activeElement)).toBe(true);
  await page.getByRole('button', { name: 'Show all mutated code' }).click();
  expect(await statuses()).toHaveLength(6);
});

it('follows the colour scheme, and lets the reader switch', async () => {
  const page = await open(overviewOf(failedReport()), { colorScheme: 'dark' });
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  expect(await background()).toBe('rgb(24, 24, 27)');
  await page.getByRole('button', { name: 'Dark theme', pressed: true }).click();
  expect(await background()).toBe('rgb(255, 255, 255)');
});

it("shows a user's text as text, in the matrix and in the source view", async () => {
  const page = await open(overviewOf(failedReport(TRICKY)), { source: `${SOURCE}/*${TRICKY}*/` });
  expect(await page.locator('.criterion[open] .text').innerText()).toContain('</script><img src=x onerror=');
  await page.getByRole('button', { name: 'Show all mutated code' }).click();
  await page.locator('mte-file').getByText('onerror').first().waitFor();
  expect(await page.locator('img').count()).toBe(0);
});

it('loads and filters 1,000 criteria with five witnesses each in under two seconds of CPU time', async () => {
  const report = failedReport();
  const weak = report.features[0].criteria[1];
  report.features[0].criteria = Array.from({ length: 1000 }, (_, at) => ({
    ...weak,
    id: `AC-${at + 1000}`,
    survivors: Array(5).fill(weak.survivors[0]),
  }));
  const page = await open(overviewOf(report));
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  await page.reload();
  await page.locator('[name=words]').fill('AC-1999');
  const { metrics } = await session.send('Performance.getMetrics');
  expect(metrics.find(({ name }) => name === 'TaskDuration').value).toBeLessThan(2);
  expect(await page.locator('.criterion:not([hidden]) b').allTextContents()).toEqual(['AC-1999']);
});
