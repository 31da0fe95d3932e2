import { UserError } from './user-error.js';

const OLDEST = { Node: '22.12', Nx: '23', vitest: '3', jest: '29.5' } as const;
/** The last major versions in which the warm workers and the hooks into `expect` are tested. */
const NEWEST = { vitest: 5, jest: 30 } as const;

/** Runs first, since an old tool would otherwise fail later with an error that does not name it. */
export function assertSupported(tool: keyof typeof OLDEST, version: string): void {
  if (isAtLeast(version, OLDEST[tool])) return;
  // Nx prints only the message, so that says it all.
  const message = `nx-spec-check needs ${tool} ${OLDEST[tool]} or later, and this is ${tool} ${version}.`;
  throw new UserError('unsupported-version', message, `Upgrade ${tool}.`);
}

export function isTooNew(runner: keyof typeof NEWEST, version: string): boolean {
  return Number.parseInt(version) > NEWEST[runner];
}

export function isAtLeast(version: string, least: string): boolean {
  return rankOf(version) >= rankOf(least);
}

/** A numeric `localeCompare` would do, but loading its tables holds up every Nx command. */
function rankOf(version: string): number {
  const [major = 0, minor = 0] = version.split('.', 2).map((part) => Number.parseInt(part));
  return major * 1000 + minor;
}
