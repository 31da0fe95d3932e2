import { sectionOf, takeAfter, type Block } from './block.js';

// IDs need no heading. These words matter only where a criterion is known by its position or its name.

const anyOf = (...phrases: string[]) => `(?:${phrases.join('|')})`;

export const REQUIREMENT = anyOf(
  'requirement|req\\.?|requisito|requerimiento|requisit|exigence|anforderung|vereiste|eis|krav|vaatimus',
  'wymaganie|požadavek|cerința|követelmény|gereksinim|требование|вимога|απαίτηση|persyaratan|yêu cầu',
  '要件|要求事項|要求|需求|요구\\s?사항|ข้อกำหนด|متطلب|المتطلب|דרישה|आवश्यकता',
);

export const SCENARIO = anyOf(
  'scenario|scénario|escenario|cenário|szenario|scenariusz|scénář|senaryo|skenario|kịch bản',
  'сценарий|сценарій|シナリオ|场景|場景|情境|시나리오',
);

export const USER_STORY = anyOf(
  'user story|historia de usuario|história d[eo] usuário|récit utilisateur|histoire utilisateur|storia utente',
  'пользовательская история|ユーザーストーリー|用户故事|使用者故事|사용자 스토리',
);

const ACCEPTANCE = new RegExp(
  `^[^\\p{L}]*${anyOf(
    'acceptance (?:criteria|criterion|scenarios?)|ACs?$|criterios? de aceptaci[oó]n|crit[eé]rios? de aceit(?:ação|e)',
    "crit[eè]res? d['’]acceptation|criteri di accettazione|(?:akzeptanz|abnahme)kriterien|acceptatiecriteria",
    'acceptanskriterier|acceptkriterier|akseptansekriterier|hyväksymiskriteerit|kryteria akceptacji',
    'akceptační kritéria|criterii de acceptare|elfogadási kritériumok|kabul kriterleri|kriteria penerimaan',
    'tiêu chí (?:chấp nhận|nghiệm thu)|критерии при[её]мки|критерії прийнят\\p{L}+|критерії приймання|κριτήρια αποδοχής',
    '受け?入れ?(?:基準|条件|シナリオ)|验收(?:标准|条件|准则|场景)|驗收(?:標準|條件|情境)|(?:인수|수용|수락|승인) ?(?:기준|조건|시나리오)',
    'เกณฑ์การยอมรับ|معايير القبول|קריטריוני קבלה|स्वीकृति मानदंड',
  )}(?<rest>.*)`,
  'iu',
);

export function saysAcceptance(block: Block): boolean {
  const rest = block.kind === 'code' ? undefined : ACCEPTANCE.exec(block.text)?.groups?.rest;
  // A sentence that starts with these words is no label.
  return rest !== undefined && (block.kind === 'heading' || /^(?:[(（].*[)）])?\s?[:：]?$/.test(rest.trim()));
}

/** What stands under each "Acceptance Criteria" among some blocks, be that a heading or a line of its own. */
export function acceptanceParts(blocks: readonly Block[], among = blocks): Block[][] {
  let end = -1;
  return among.flatMap((block) => {
    if (block.index <= end || !saysAcceptance(block)) return [];
    const part = block.kind === 'heading' ? sectionOf(blocks, block) : underLabel(blocks, block);
    end = part.at(-1)?.index ?? block.index;
    return [part];
  });
}

/** A label holds until a heading, or until a list that starts to count again. */
function underLabel(blocks: readonly Block[], label: Block): Block[] {
  let last: Block | undefined;
  return takeAfter(blocks, label, (block) => {
    if (block.kind === 'heading' || saysAcceptance(block)) return false;
    if (block.kind !== 'item') return true;
    if (label.kind === 'item' && block.depth <= label.depth) return false;
    if (last && block.depth > last.depth) return true;
    const follows =
      !last ||
      (block.number === undefined
        ? isSameList(blocks, last, block)
        : block.number > (last.number ?? Infinity));
    last = block;
    return follows;
  });
}

function isSameList(blocks: readonly Block[], item: Block, next: Block): boolean {
  return item.number === undefined && (blocks[next.index - 1]?.depth ?? 0) >= item.depth;
}
