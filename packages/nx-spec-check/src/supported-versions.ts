import { UserError } from './user-error.js';

const OLDEST = { Node: '22.12', Nx: '23' } as const;

/** Runs first, since an old Node or Nx would otherwise fail later with an error that names neither. */
export function assertSupported(tool: keyof typeof OLDEST, version: string): void {
  if (version.localeCompare(OLDEST[tool], 'en', { numeric: true }) >= 0) return;
  // Nx prints only the message, so that says it all.
  const message = `nx-spec-check needs ${tool} ${OLDEST[tool]} or later, and this is ${tool} ${version}.`;
  throw new UserError('unsupported-version', message, `Upgrade ${tool}.`);
}
