import type { Token } from 'markdown-it';

export interface StyledLine {
  /** Lines from the start of the paragraph. */
  offset: number;
  text: string;
  style: string;
}

/** The lines of a paragraph, a heading or a cell, as text and its style. */
export function styledLines(tokens: readonly Token[]): StyledLine[] {
  let line: StyledLine = { offset: 0, text: '', style: '' };
  const lines = [line];
  let [struck, bold, offset] = [0, 0, 0];
  let linked = false;
  const breakLine = () => lines.push((line = { offset, text: '', style: '' }));
  for (const token of tokens) {
    const { type, content, nesting } = token;
    if (type === 'text' || type === 'code_inline') {
      const text = content.replace(/[\u00ad\u200b\u2060\ufeff]/g, '');
      line.text += text;
      line.style += (
        struck > 0 ? 's' : linked ? 'l' : type === 'code_inline' ? 'c' : bold > 0 ? 'b' : ' '
      ).repeat(text.length);
    } else if (type === 'softbreak' || type === 'hardbreak') {
      offset++;
      breakLine();
    } else if (type === 'html_inline') {
      const [, closing, tag = ''] = /^<(\/?)(\w+)/.exec(content.toLowerCase()) ?? [];
      offset += content.split('\n').length - 1;
      if (/^(?:s|del|strike)$/.test(tag)) struck += closing ? -1 : 1;
      if (/^(?:b|strong)$/.test(tag)) bold += closing ? -1 : 1;
      if (/^(?:br|li|tr|p|summary|h\d)$/.test(tag) && line.text.trim() !== '') breakLine();
      if (/^t[dh]$/.test(tag) && closing)
        Object.assign(line, joinLines([line, { ...line, text: '', style: '' }], ' | '));
    } else if (type.startsWith('s_')) struck += nesting;
    else if (type.startsWith('link_')) linked = String(token.attrGet('href')).startsWith('#');
    else if (/^(?:strong|em)_/.test(type)) bold += nesting;
  }
  return lines.map(trimmed).filter(({ text }) => text !== '');
}

export function joinLines(lines: readonly StyledLine[], joint: string): StyledLine {
  return {
    offset: 0,
    text: lines.map(({ text }) => text).join(joint),
    style: lines.map(({ style }) => style).join(' '.repeat(joint.length)),
  };
}

function trimmed({ offset, text, style }: StyledLine): StyledLine {
  const [start, end] = [text.length - text.trimStart().length, text.trimEnd().length];
  return { offset, text: text.slice(start, end), style: style.slice(start, end) };
}
