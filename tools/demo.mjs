import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { styleText } from 'node:util';
import { Workspace } from '../e2e/support/workspace.js';
import { billingFiles } from './demo/billing.mjs';
import { STORY } from './demo/story.mjs';
import { tarball, writeTarball } from './pack.mjs';
import { ToolError } from './process.mjs';

/** Plays the story in a new workspace in a temporary folder, which `--keep` leaves on disk. */
export default async function demo(args) {
  console.log('Packing the plugin and installing it in a new Nx workspace. This can take a minute.');
  writeTarball();
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'spec-check-demo-')));
  // Ctrl-C also ends the running command, which ends the story and removes the folder.
  process.once('SIGINT', () => {});
  try {
    // Nx forces colour on its tasks, and Node warns when both are asked for.
    const workspace = new Workspace(join(folder, 'shop'), 'spec-check', { NO_COLOR: undefined });
    workspace.write(billingFiles());
    const install = ['install', '-D', '--prefer-offline', `spec-check@file:${tarball}`];
    await expectRun(workspace, ['npm', ...install], { status: 0, shows: [] });
    for (const [index, step] of STORY.entries()) await play(workspace, index + 1, step);
    if (args.includes('--keep')) console.log(`\nThe workspace and its reports are in ${workspace.root}`);
    else console.log('\nTo keep the workspace and open its HTML report: npm run demo -- --keep');
  } finally {
    if (!args.includes('--keep')) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function play(workspace, number, { title, write = {}, edits = [], print = [], run, ...expected }) {
  console.log(`\n${styleText(['bold', 'inverse'], ` ${number}. ${title} `)}`);
  workspace.write(write);
  for (const file of print) console.log(`\n${styleText('bold', file)}\n\n${indent(workspace.read(file))}`);
  for (const [file, from, to] of edits) {
    const before = workspace.read(file).split('\n');
    workspace.edit(file, from, to);
    const line = before.findIndex((text) => text.includes(from));
    console.log(`\n${styleText('bold', `${file}:${line + 1}`)}`);
    console.log(styleText('red', `  - ${before[line].trim()}`));
    console.log(styleText('green', `  + ${workspace.read(file).split('\n')[line].trim()}`));
  }
  await expectRun(workspace, run.split(' '), expected);
}

async function expectRun(workspace, [command, ...args], { status, shows }) {
  console.log(`\n${styleText('cyan', ['$', command, ...args].join(' '))}\n`);
  const result = await workspace.run(command, args);
  console.log(result.output.replace(/\n(\s*\n)+/g, '\n\n').trim());
  const missing = shows.find((pattern) => !pattern.test(result.output));
  if (result.status !== status) throw new ToolError(`The demo stopped: it expected exit code ${status}.`);
  if (missing) throw new ToolError(`The demo stopped: it expected output that matches ${missing}.`);
}

function indent(text) {
  return text.trimEnd().replace(/^(?=.)/gm, '    ');
}
