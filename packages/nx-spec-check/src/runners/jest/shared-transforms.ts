import fs from 'node:fs';
import { hash } from 'node:crypto';
import { join } from 'node:path';
import { performance } from 'node:perf_hooks';

/** Jest's `ScriptTransformer`, which has looked in memory by the time that it calls `transformSource`. */
export interface Transformer {
  shouldTransform(file: string): boolean;
  transformSource(file: string, source: string, options: unknown): unknown;
}

// Taken now, since a test may replace them.
const { existsSync, mkdirSync, readFileSync, writeFileSync } = fs;
const now = performance.now.bind(performance);
const { wait } = Atomics;
const unchanging = new Int32Array(new SharedArrayBuffer(4));
/** The host that has claimed a file may have been ended. */
const MAX_WAIT_MS = 1000;

/**
 * The hosts of a run share Jest's cache, but they load the same files at the same time, so each would transform them
 * all. Here a host claims a file first. One that comes too late transforms another that it will need, and then looks again.
 */
export class SharedTransforms {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
    mkdirSync(folder, { recursive: true });
  }

  /** @param needed The files that the job is likely to load, in the order in which it would. */
  watch(transformer: Transformer, needed: () => string[]): void {
    const transform = transformer.transformSource.bind(transformer);
    let ahead: string[] | undefined;
    const transformAndMark: typeof transform = (file, ...rest) => {
      try {
        return transform(file, ...rest);
      } finally {
        writeFileSync(this.#mark(file, 'done'), '');
      }
    };
    transformer.transformSource = (file, source, options) => {
      if (!transformer.shouldTransform(file)) return transform(file, source, options);
      if (this.#claim(file)) return transformAndMark(file, source, options);
      for (const until = now() + MAX_WAIT_MS; !existsSync(this.#mark(file, 'done')) && now() < until;) {
        const other = (ahead ??= needed()).pop();
        if (other === undefined) wait(unchanging, 0, 0, 2);
        else if (transformer.shouldTransform(other) && this.#claim(other)) {
          try {
            transformAndMark(other, readFileSync(other, 'utf8'), options);
          } catch {
            // A job that does load it meets the same error.
          }
        }
      }
      return transformAndMark(file, source, options);
    };
  }

  #claim(file: string): boolean {
    try {
      writeFileSync(this.#mark(file, 'claimed'), '', { flag: 'wx' });
      return true;
    } catch {
      return false;
    }
  }

  #mark(file: string, state: string): string {
    return join(this.#folder, `${hash('sha1', file)}.${state}`);
  }
}
