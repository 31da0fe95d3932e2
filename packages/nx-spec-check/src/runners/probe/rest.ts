import { performance } from 'node:perf_hooks';
import { clearInterval, setInterval } from 'node:timers';
import { LOOK_MS } from '../protocol.js';

// Taken now, since a test may replace them.
const [start, stop] = [setInterval, clearInterval];
const loopUse = performance.eventLoopUtilization.bind(performance);
const cpuUsage = process.cpuUsage.bind(process);
/** The share of the time that a resting process may still work, as one that polls does. */
const BUSY = 0.25;

/**
 * Says at regular looks whether this process has been asleep since the last. On a crowded machine it uses little of a
 * core without that, and with work on other threads it waits for them, so both measures have to agree.
 * @returns What ends the looks.
 */
export function watchRest(tell: (resting: boolean) => void): () => void {
  let last = { loop: loopUse(), cpu: cpuUsage() };
  const timer = start(() => {
    const { utilization } = loopUse(last.loop);
    const { user, system } = cpuUsage(last.cpu);
    last = { loop: loopUse(), cpu: cpuUsage() };
    tell(utilization < BUSY && (user + system) / 1000 < BUSY * LOOK_MS);
  }, LOOK_MS).unref();
  return () => stop(timer);
}
