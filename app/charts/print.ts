// A figure's size on paper. Lengths are in points.
import { z } from 'zod';
import { InputError } from '../core/errors.ts';

export const POINTS_PER = { in: 72, cm: 72 / 2.54, mm: 7.2 / 2.54, pt: 1 };
export type LengthUnit = keyof typeof POINTS_PER;

/** A narrower chart, measured in font sizes, would be all axis labels. */
const LEAST_WIDTH_IN_EMS = 14;

const between = (least: number, most: number, message: string) =>
  z.number(message).min(least, message).max(most, message);
const side = (name: string) =>
  between(
    POINTS_PER.in,
    20 * POINTS_PER.in,
    `The ${name} of a chart must be from 1 to 20 inches (2.54 to 50.8 cm).`,
  );

export const printSchema = z
  .strictObject({
    width: side('width'),
    /** The chart is made taller if it does not fit. Without a height, it takes what suits it. */
    height: side('height').optional(),
    fontSize: between(5, 36, 'The font size must be from 5 to 36 points.').default(8),
    /** The resolution of a PNG. */
    dpi: between(72, 1200, 'The resolution must be from 72 to 1,200 dots per inch.').default(600),
    /** In a paper, the caption takes their place. */
    titles: z.boolean().default(false),
  })
  .refine(({ width, fontSize }) => width >= LEAST_WIDTH_IN_EMS * fontSize, {
    path: ['fontSize'],
    error: 'The font is too large for a chart of this width.',
  });
export type Print = z.infer<typeof printSchema>;

export const PRINT_PRESETS = {
  'one-column': { title: 'One column', width: 3.5 * POINTS_PER.in },
  'two-columns': { title: 'Two columns', width: 7 * POINTS_PER.in },
};

/** Reads 3.5x2.5in, 8.5cm x 6cm, a width alone, or the name of a preset. */
export function parseSize(text: string): Pick<Print, 'width' | 'height'> {
  const plain = text.toLowerCase().replace(/\s/g, '');
  const preset = Object.entries(PRINT_PRESETS).find(([name]) => name === plain);
  if (preset) return { width: preset[1].width };
  const sides = plain.split(/[x×]/).map((part) => /^(\d*[.,]?\d+)(in|cm|mm|pt)?$/.exec(part));
  const lastUnit = sides.at(-1)?.[2];
  if (!lastUnit || sides.length > 2 || !sides.every((match) => match !== null)) {
    throw new InputError(
      `"${text}" is not a size. Write it as 3.5x2.5in, with the unit in, cm, mm or pt, or as ${Object.keys(PRINT_PRESETS).join(' or ')}.`,
    );
  }
  const [width, height] = sides.map(
    ([, number, unit = lastUnit]) => Number(number.replace(',', '.')) * POINTS_PER[unit as LengthUnit],
  );
  return { width, height };
}

/** To two decimals, as in "3.5 × 2.5 in". */
export function formatSize(width: number, height: number, unit: LengthUnit): string {
  return `${[width, height].map((points) => Number((points / POINTS_PER[unit]).toFixed(2))).join(' × ')} ${unit}`;
}

/** What to tell the user if the page came out taller than they asked. */
export function growthWarnings(
  { width, height: asked, fontSize }: Print,
  height: number,
  unit: LengthUnit,
): string[] {
  if (asked === undefined || height < asked + 0.01) return [];
  return [
    `At ${fontSize} pt the figure needs more room, so it is ${formatSize(width, height, unit)}. Fewer charts, fewer lines or a smaller font would need less.`,
  ];
}
