import { createTree } from '@nx/devkit/testing';
import { expect, it } from 'vitest';
import agentHook from '../../src/generators/agent-hook/generator.js';

const SETTINGS = '.claude/settings.json';
const COMMAND = '"$CLAUDE_PROJECT_DIR"/node_modules/.bin/nx-spec-check hook';
const ours = { hooks: [{ type: 'command', command: COMMAND, timeout: 900 }] };

function generate(text, options = {}) {
  const tree = createTree();
  if (text !== undefined) tree.write(SETTINGS, text);
  agentHook(tree, options);
  return tree.read(SETTINGS, 'utf8');
}

it.for([undefined, '', '\ufeff{}'])('starts the settings from %j', (text) => {
  expect(JSON.parse(generate(text))).toEqual({ hooks: { Stop: [ours] } });
});

it('keeps what is there, in its order and layout', () => {
  const theirs = { hooks: [{ type: 'prompt', prompt: 'Done?' }] };
  const settings = (...Stop) => ({
    permissions: { allow: ['Read'] },
    hooks: { PreToolUse: [theirs], Stop },
    model: 'a',
  });
  const saved = (value) => `${JSON.stringify(value, null, '\t')}\n`.replaceAll('\n', '\r\n');
  expect(generate(saved(settings(theirs)))).toBe(saved(settings(theirs, ours)));
});

it('passes its options on, and adds nothing the second time', () => {
  const once = generate(undefined, { since: 'origin/dev', target: 'spec-check', timeout: 60 });
  expect(JSON.parse(once).hooks.Stop).toEqual([
    {
      hooks: [{ type: 'command', command: `${COMMAND} --since=origin/dev --target=spec-check`, timeout: 60 }],
    },
  ]);
  expect(generate(once)).toBe(once);
});

it.for(['{ "hooks": ', '[]', '{ "hooks": { "Stop": {} } }'])('refuses to rewrite %s', (text) => {
  expect(() => generate(text)).toThrow('.claude/settings.json could not be read, and was left alone');
});
