import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { LIMITS } from '../../spec/limits.js';
import { UserError } from '../../user-error.js';

export interface Element {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly children: readonly Element[];
  /** Of a comment. */
  readonly text?: string;
}

type RawNode = Record<string, unknown>;

const COMMENT = '#comment';
const NAMED: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

export function badReport(
  message: string,
  fix = 'Run the tests again, and let them write the whole report.',
): UserError {
  return new UserError('bad-report', message, fix);
}

/** The elements and comments at the top of a well-formed document. No entity of the document's own is expanded. */
export function readXml(text: string): Element[] {
  const xml = text.trimStart();
  if (xml === '') throw badReport('This report is empty.');
  if (/^.{0,3}\0/s.test(xml))
    throw badReport(
      'This report is not UTF-8 text. It may be UTF-16.',
      'Let the runner write the file itself, or save it as UTF-8.',
    );
  if (/^(?:<\?[^>]*>|<!--(?:(?!-->)[^])*-->|\s)*<!DOCTYPE/i.test(xml.slice(0, 10_000)))
    throw badReport(
      'This report has a DOCTYPE, which no JUnit report needs and which is never read.',
      'Give the report as the runner wrote it.',
    );
  if (exceeds(xml, LIMITS.reportElements))
    throw badReport(
      `This report has more than the limit of ${LIMITS.reportElements} elements.`,
      'Let the runner write several reports.',
    );
  // The parser alone accepts a report that was cut off just before a failure.
  const verdict = XMLValidator.validate(xml);
  if (verdict !== true) {
    const isCut = xml.startsWith('<') && !/<\/testsuites?>\s*$/.test(xml.slice(-200));
    throw badReport(
      isCut
        ? 'This report is cut off: its XML does not end.'
        : `This report is not well-formed XML (line ${verdict.err.line}): ${verdict.err.msg.slice(0, 200)}`,
    );
  }
  try {
    return toElements(parser().parse(xml) as RawNode[]);
  } catch (error) {
    const { message } = error as Error;
    throw badReport(
      /nested/i.test(message)
        ? `This report nests deeper than the limit of ${LIMITS.reportDepth} elements.`
        : `This report cannot be read: ${message}`,
    );
  }
}

function parser(): XMLParser {
  return new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: '',
    processEntities: false,
    parseTagValue: false,
    jPath: false,
    ignorePiTags: true,
    commentPropName: COMMENT,
    maxNestedTags: LIMITS.reportDepth,
    // Output and stack traces are most of a large report, and say nothing that is needed here.
    stopNodes: ['*.system-out', '*.system-err', '*.failure', '*.error'],
  });
}

function exceeds(xml: string, limit: number): boolean {
  const opening = /<[a-z]/gi;
  let count = 0;
  while (count <= limit && opening.test(xml)) count++;
  return count > limit;
}

function toElements(nodes: readonly RawNode[]): Element[] {
  const elements: Element[] = [];
  for (const node of nodes) {
    const name = Object.keys(node).find((key) => key !== ':@') ?? '';
    const content = node[name];
    if (!Array.isArray(content)) continue;
    const attributes = (node[':@'] ?? {}) as Record<string, string>;
    for (const key in attributes) attributes[key] = unescape(attributes[key] ?? '');
    const text = name === COMMENT ? String((content[0] as RawNode | undefined)?.['#text']) : undefined;
    elements.push({ name, attributes, children: toElements(content as RawNode[]), text });
  }
  return elements;
}

function unescape(value: string): string {
  if (!value.includes('&')) return value;
  return value.replace(
    /&(?:(lt|gt|amp|quot|apos)|#(x[\da-fA-F]{1,6}|\d{1,7}));/g,
    (whole, named?: string, code?: string) => {
      const point = Number(`0${code}`);
      return NAMED[named ?? ''] ?? (point <= 0x10ffff ? String.fromCodePoint(point) : whole);
    },
  );
}
