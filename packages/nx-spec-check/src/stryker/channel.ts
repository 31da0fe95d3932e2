import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Recall } from '../behavioral/trails.js';
import { usedByBoth, type Survey, type Trial } from './engine.js';

interface Entry {
  readonly mutant: string;
  readonly trial: Trial;
  readonly again?: readonly number[];
}

/** A folder in which Stryker's workers find earlier trials, and leave the survey for each other and their trials for the matrix. */
export class Channel {
  readonly #folder: string;
  readonly #survey: string;
  readonly #recall: string;

  constructor(folder: string) {
    this.#folder = folder;
    this.#survey = join(folder, 'survey.json');
    this.#recall = join(folder, 'recall.json');
  }

  writeRecall(recall: Recall): void {
    writeFileSync(this.#recall, JSON.stringify(recall));
  }

  readRecall(): Recall | undefined {
    return readIfThere(this.#recall);
  }

  writeSurvey(survey: Survey): void {
    writeFileSync(this.#survey, JSON.stringify(survey));
  }

  readSurvey(): Survey | undefined {
    return readIfThere(this.#survey);
  }

  /** @param again The tests whose cells it replaces, if the mutant has had a trial before. */
  writeTrial(mutant: string, trial: Trial, again?: readonly number[]): void {
    const entry: Entry = { mutant, trial, again };
    appendFileSync(join(this.#folder, `${process.pid}.trials`), `${JSON.stringify(entry)}\n`);
  }

  readTrials(): Map<string, Trial> {
    const lines = readdirSync(this.#folder)
      .filter((name) => name.endsWith('.trials'))
      .flatMap((name) => readFileSync(join(this.#folder, name), 'utf8').split('\n').slice(0, -1));
    const trials = new Map<string, Trial>();
    for (const { mutant, trial, again } of lines.map((line) => JSON.parse(line) as Entry)) {
      const earlier = trials.get(mutant);
      trials.set(mutant, earlier && again ? amended(earlier, trial, again) : trial);
    }
    return trials;
  }
}

function readIfThere<Shape>(file: string): Shape | undefined {
  return existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as Shape) : undefined;
}

/** A flaky test or an input may show only once, so those add up. */
function amended(earlier: Trial, later: Trial, again: readonly number[]): Trial {
  return {
    cells: [...earlier.cells.filter(({ test }) => !again.includes(test)), ...later.cells],
    flaky: [...earlier.flaky, ...later.flaky],
    ...usedByBoth(earlier, later),
    trails: { ...earlier.trails, ...later.trails },
  };
}
