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

  readTrials(): Map<string, Trial> {
    const lines = readdirSync(this.#folder)
      .filter((name) => name.endsWith('.trials'))
      .flatMap((name) => readFileSync(join(this.#folder, name), 'utf8').split('\n').slice(0, -1));
    return new Map(lines.map((line) => JSON.parse(line) as [string, Trial]));
  }
}
