import * as v from 'valibot';
import { UserError } from '../user-error.js';

/** At the workspace root. */
export const BASELINE_FILE = 'spec-check.baseline.json';

const EntrySchema = v.strictObject({
  /** The root of the project. */
  project: v.string(),
  target: v.picklist(['spec-check', 'behavioral-check']),
  code: v.string(),
  feature: v.optional(v.string()),
  criterion: v.optional(v.string()),
  /** Only where the finding is about no defined criterion. */
  file: v.optional(v.string()),
  /** How many such findings are known, where there are several. */
  count: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1))),
  /** The score when it was recorded. A lower one is a new finding. */
  score: v.optional(v.number()),
});

const BaselineSchema = v.strictObject({ schemaVersion: v.literal(1), findings: v.array(EntrySchema) });

/** A known finding. It names no line and quotes no message, so it survives edits around it. */
export type BaselineEntry = Readonly<v.InferOutput<typeof EntrySchema>>;

export function entryKey({ project, code, feature, criterion, file }: Omit<BaselineEntry, 'target'>): string {
  return JSON.stringify([project, feature ?? '', criterion ?? '', code, file ?? '']);
}

export function describeEntry({ code, feature, criterion, file, project }: BaselineEntry): string {
  const subject = [feature, criterion].filter(Boolean).join('/');
  return `"${code}" for ${[subject, file].filter(Boolean).join(' in ') || project}`;
}

export function parseBaseline(text: string): BaselineEntry[] {
  try {
    return v.parse(BaselineSchema, JSON.parse(text)).findings;
  } catch (error) {
    const where = v.isValiError(error) ? ` (at ${v.getDotPath(error.issues[0]) ?? 'the top'})` : '';
    throw new UserError(
      'bad-baseline',
      `${BASELINE_FILE} could not be read: ${(error as Error).message}${where}`,
      'Mend the file, or delete it and record it again with "nx-spec-check baseline".',
    );
  }
}

/** Sorted, and one entry a line, so that a diff shows what was added or mended. */
export function formatBaseline(entries: readonly BaselineEntry[]): string {
  const order = (entry: BaselineEntry) =>
    entryKey(entry).replace(/\d+/g, (digits) => digits.padStart(9, '0'));
  const lines = entries
    .toSorted((a, b) => (order(a) < order(b) ? -1 : 1))
    .map((entry) => `\n    ${JSON.stringify(entry, Object.keys(EntrySchema.entries))}`);
  return `{\n  "schemaVersion": 1,\n  "findings": [${lines.join(',')}${lines.length > 0 ? '\n  ' : ''}]\n}\n`;
}
