import type { Probe } from '../probe/probe.js';
import { Timers } from '../probe/timers.js';
import type { Listing } from '../protocol.js';
import type { Hurry } from './hurry.js';
import type { SharedTransforms } from './shared-transforms.js';

/** Jest builds the runner and the runtime itself, from paths, so this is where they meet the host. */
export const session = {
  config: { serial: false, configInputs: [] as readonly string[] },
  listing: Promise.withResolvers<Listing>(),
  /** Ends the Jest run that made the listing. */
  release: Promise.withResolvers<void>(),
  /** Each Jest run is the stock runner's, and is for one job. */
  stock: false,
  serve: (): Promise<void> => Promise.reject(new Error('Jest found no tests')),
  timers: new Timers(),
  probe: undefined as Probe | undefined,
  /** Of the current job, if it may skip sleeps. */
  hurry: undefined as Hurry | undefined,
  transforms: undefined as SharedTransforms | undefined,
  /** The files that the current job is likely to load. */
  imports: (): string[] => [],
  /** The sources that Jest has read for the current job. */
  sources: new Set<string>() as ReadonlySet<string>,
};
