import { installedVersion } from '../runners/installed.js';
import { assertSupported } from '../supported-versions.js';

/** Refuses an old Node or Nx. */
export function assertPlatform(): void {
  assertSupported('Node', process.versions.node);
  assertSupported('Nx', installedVersion(import.meta.dirname, 'nx'));
}
