// Wording that several views share.
import { formatNumber, formatPercent } from '../app/core/format.ts';

export const rounded = (value: number, digits = 3) => formatNumber(Number(value.toPrecision(digits)));

export const percentOrDash = (rate: number | null) => (rate === null ? '–' : formatPercent(rate));

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
export const formatDate = (time: number) => dates.format(time);

/** Whether every word of the search is somewhere in the texts. */
export function matches(search: string, ...texts: string[]): boolean {
  const all = texts.join(' ').toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => all.includes(word));
}

/** What a typed number means: null for nothing, NaN for nonsense. It reads 1,500 and 0,5 as they are meant. */
export function parseNumber(text: string): number | null {
  const bare = text.trim().replace(/^([1-9]\d{0,2})(,\d{3})+$/, (grouped) => grouped.replaceAll(',', ''));
  return bare ? Number(bare.replace(',', '.')) : null;
}

const CONTROLS: Record<string, string> = {
  label: 'Label column',
  separator: 'Separator',
  sheet: 'Sheet',
  'header-row': 'Header line',
  decimal: 'Decimal mark',
  'date-order': 'Dates',
};

/** The readers give their advice in the command line's flags. Here it names the import screen's controls. */
export function inWindowTerms(message: string): string {
  return message
    .replace('--type COLUMN=number or =category', 'the list under its name')
    .replace(
      /--type .*?(?:=(number|category|date|ignored)"?|…")/g,
      (_, type?: string) => `the type ${type ? `“${type}” ` : ''}on the import screen`,
    )
    .replace(/ --([a-z-]+)( dmy| mdy)?/g, (flag, name: string) =>
      Object.hasOwn(CONTROLS, name) ? ` “${CONTROLS[name]}”` : flag,
    );
}
