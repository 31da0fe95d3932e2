import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Survey, Trial } from './engine.js';

/** A folder in which Stryker's workers leave the survey for each other, and their trials for the matrix. */
export class Channel {
  readonly #folder: string;
  readonly #survey: string;

  constructor(folder: string) {
    this.#folder = folder;
    this.#survey = join(folder, 'survey.json');
  }

  writeSurvey(survey: Survey): void {
    writeFileSync(this.#survey, JSON.stringify(survey));
  }

  readSurvey(): Survey | undefined {
    return existsSync(this.#survey) ? (JSON.parse(readFileSync(this.#survey, 'utf8')) as Survey) : undefined;
  }

  writeTrial(mutant: string, trial: Trial): void {
    appendFileSync(join(this.#folder, `${process.pid}.trials`), `${JSON.stringify([mutant, trial])}\n`);
  }

  /** A mutant's later trial replaces its cells. A flaky test or an input may show only once, so those add up. */
  readTrials(): Map<string, Trial> {
    const lines = readdirSync(this.#folder)
      .filter((name) => name.endsWith('.trials'))
      .flatMap((name) => readFileSync(join(this.#folder, name), 'utf8').split('\n').slice(0, -1));
    const trials = new Map<string, Trial>();
    for (const [mutant, trial] of lines.map((line) => JSON.parse(line) as [string, Trial])) {
      const { flaky = [], inputs = {} } = trials.get(mutant) ?? {};
      const read = Object.entries(trial.inputs).map(([file, paths]) => [
        file,
        paths.concat(inputs[file] ?? []),
      ]);
      trials.set(mutant, {
        cells: trial.cells,
        flaky: [...flaky, ...trial.flaky],
        inputs: { ...inputs, ...Object.fromEntries(read) },
      });
    }
    return trials;
  }
}
