import { logger, type Tree } from '@nx/devkit';
import * as v from 'valibot';
import { UserError } from '../../user-error.js';
import type { AgentHookOptions } from './schema.js';

const SETTINGS = '.claude/settings.json';
/** The bin has this name under an alias too. Going through npx could fetch a package instead. */
const COMMAND = '"$CLAUDE_PROJECT_DIR"/node_modules/.bin/nx-spec-check hook';

const Handlers = v.array(v.looseObject({ command: v.optional(v.string()) }));
const SettingsSchema = v.looseObject({
  hooks: v.optional(
    v.looseObject({ Stop: v.optional(v.array(v.looseObject({ hooks: v.optional(Handlers) }))) }),
  ),
});
type Settings = v.InferOutput<typeof SettingsSchema>;

export default function agentHook(tree: Tree, { since, target, timeout = 900 }: AgentHookOptions): void {
  const text = new TextDecoder().decode(tree.read(SETTINGS) ?? undefined);
  const settings = parseSettings(text);
  const groups = settings.hooks?.Stop ?? [];
  if (
    groups.some(({ hooks = [] }) => hooks.some(({ command = '' }) => /nx-spec-check"? hook\b/.test(command)))
  ) {
    logger.info(`${SETTINGS} has the hook already.`);
    return;
  }
  const command = [COMMAND, since && `--since=${since}`, target === 'spec-check' && `--target=${target}`]
    .filter(Boolean)
    .join(' ');
  const hooks = { ...settings.hooks, Stop: [...groups, { hooks: [{ type: 'command', command, timeout }] }] };
  const json = `${JSON.stringify({ ...settings, hooks }, null, /^[ \t]+/m.exec(text)?.[0] ?? 2)}\n`;
  tree.write(SETTINGS, text.includes('\r\n') ? json.replaceAll('\n', '\r\n') : json);
}

function parseSettings(text: string): Settings {
  try {
    const settings: unknown = JSON.parse(text.trim() || '{}');
    if (Array.isArray(settings)) throw new Error('It holds a list.');
    // Only checked, since parsing would put the user's keys in another order.
    v.assert(SettingsSchema, settings);
    return settings;
  } catch (error) {
    const fix = 'Mend the file, and run the generator again.';
    throw new UserError(
      'bad-settings',
      `${SETTINGS} could not be read, and was left alone: ${(error as Error).message} ${fix}`,
      fix,
    );
  }
}
