// The headers of several lines that some programs write.
import { isFilled, type Row, type TableStart } from './table.ts';

const PLAIN_ANSWER = /^(Open-Ended )?Response$/;
const IMPORT_ID = /^\{["']ImportId["']/;

/** The column names of a survey export, and how many rows they take up. */
export function surveyHeader(rows: Row[]): TableStart | undefined {
  const [header, second] = rows;
  if (!second) return undefined;
  // Qualtrics puts the questions and its own IDs below the names.
  const ids = rows.slice(1, 3).findIndex(({ cells }) => IMPORT_ID.test(cells.find(isFilled) ?? ''));
  if (ids >= 0) return { header, first: ids + 2 };

  // SurveyMonkey names a question once, and below it the choice or the part that each of its columns holds.
  const parts = second.cells.map((cell) => cell.trim());
  const isOwn = (part: string, at: number) => rows.slice(2).every(({ cells }) => cells[at] !== part);
  const hasParts = /^respondent[ _]?id$/i.test(header.cells[0].trim())
    ? parts[0] === ''
    : parts.some((part, at) => PLAIN_ANSWER.test(part) && isOwn(part, at)) &&
      parts.filter((part) => part === '' || PLAIN_ANSWER.test(part)).length > Math.max(1, parts.length / 2);
  if (!hasParts) return undefined;
  let question = '';
  const cells = Array.from({ length: Math.max(header.cells.length, parts.length) }, (_, at) => {
    const [own = '', part = ''] = [header.cells[at], parts[at]];
    question = own || question;
    return part && !PLAIN_ANSWER.test(part) ? `${question}: ${part}` : own;
  });
  return { header: { ...header, cells }, first: 2 };
}

const ORANGE_TYPES: [RegExp, string | undefined][] = [
  [/^(c|continuous)$/, 'number'],
  [/^(d|discrete)$/, 'category'],
  [/^(t|time|s|string|text|)$/, undefined],
];
const ORANGE_ROLES = /^(|c|class|m|meta|i|ignore|w|weight|\S+=\S+)$/;

/** What the two lines below the names say in a file from Orange: each column's type, and then its role. */
export function orangeHeader([names, types, next]: Row[]): TableStart | undefined {
  if (names.line !== 1 || types?.line !== 2 || !next) return undefined;
  const roles = next.line === 3 ? next.cells.map((cell) => cell.trim().split(' ')) : [];
  const written = types.cells.map((cell) => cell.trim());
  const known = written.map((text) => ORANGE_TYPES.find(([pattern]) => pattern.test(text)));
  const hasClass = roles.flat().includes('class');
  // A list of values also declares categories. Single letters could be data, unless some column has no role.
  const areTypes = written.every((text, at) => known[at] ?? (hasClass && text.includes(' ')));
  const hasGap = written.some((_, at) => !roles[at]?.[0]);
  if (!areTypes || !(hasGap || hasClass) || !roles.flat().every((role) => ORANGE_ROLES.test(role)))
    return undefined;
  if (roles.length === 0 && next.cells.every((cell) => cell.length <= 1)) return undefined;
  const declared = known.map((match, at) => {
    const has = (role: RegExp) => roles[at]?.some((word) => role.test(word));
    const type = has(/^(m|meta|i|ignore|w|weight)$/) ? 'ignored' : match ? match[1] : 'category';
    return { type, isLabel: has(/^(c|class)$/) };
  });
  return { header: names, declared, first: roles.length > 0 ? 3 : 2 };
}
