import type { Block } from './block.js';
import type { Scenario } from './model.js';

/** The place where a spec defines a criterion. */
export interface Definition {
  readonly id: string;
  readonly block: Block;
  /** Where the criterion's own words start in the block's text. */
  readonly from: number;
  readonly required: boolean;
  readonly retired: boolean;
  readonly scenario?: Scenario;
}

/** An ID that opens a block, and that no other place defines better. */
export interface IdDefinition extends Omit<Definition, 'required'> {
  /** `AC`, `FR` and so on, or `custom` for a match of `idPattern`. */
  readonly family: string;
  /** It is plainly a definition, not a sentence that happens to start with an ID. */
  readonly firm: boolean;
}

export interface SpecDocument {
  readonly path: string;
  readonly blocks: readonly Block[];
  readonly ids: readonly IdDefinition[];
}

export interface SpecFormat {
  readonly name: 'free-form' | 'spec-kit' | 'kiro' | 'openspec';
  /** Gives nothing when the document is in another format. */
  read(document: SpecDocument): readonly Definition[] | undefined;
}

/** Whether the spec gives its criteria IDs of their own, which then count rather than positions or names. */
export function hasOwnIds({ ids }: Pick<SpecDocument, 'ids'>): boolean {
  return ids.some(({ family, firm }) => firm && (family === 'AC' || family === 'custom'));
}
