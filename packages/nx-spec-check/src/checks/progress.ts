import { renderProgress } from '../report/progress.js';
import { visible } from '../report/words.js';
import type { Progress } from '../stryker/run-stryker.js';

const REDRAW_MS = 500;
const LOG_MS = 10_000;
const ERASE_LINE = '\r\x1b[2K';

/**
 * Shows how far `work` has come: on one line of a terminal, and as a plain line now and then in a log. It goes to
 * stderr, which Nx leaves out when it replays a pass.
 */
export async function withProgress<Result>(
  name: string,
  work: (onProgress: Progress) => Promise<Result>,
  stream: Pick<NodeJS.WriteStream, 'write' | 'isTTY'> = process.stderr,
): Promise<Result> {
  const label = visible(name);
  const redraws = stream.isTTY && !process.env['CI'];
  let first: { done: number; time: number } | undefined;
  let latest = { done: 0, total: 0 };
  const line = () => {
    if (!first) return `${label}: running the tests without mutants`;
    // The time before the first mutant went into starting up, and says nothing of the rest.
    const rate = ((latest.done - first.done) * 1000) / (performance.now() - first.time);
    return renderProgress(label, latest.done, latest.total, rate);
  };
  const timer = setInterval(
    () => stream.write(redraws ? ERASE_LINE + line() : `${line()}\n`),
    redraws ? REDRAW_MS : LOG_MS,
  );
  try {
    return await work((done, total) => {
      if (!first || done < latest.done) first = { done, time: performance.now() };
      latest = { done, total };
    });
  } finally {
    clearInterval(timer);
    if (redraws) stream.write(ERASE_LINE);
  }
}
