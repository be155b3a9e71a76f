// A chart as plain data, so that the screen, exported files and reports draw the same thing.
import { z } from 'zod';

const axisSchema = z.strictObject({
  title: z.string(),
  /** A percent axis shows fractions, and a date axis days since 1970. */
  unit: z.enum(['count', 'percent', 'bytes', 'plain', 'date']),
  log: z.boolean().optional(),
  min: z.number().optional(),
  max: z.number().optional(),
  /** What stands at 0, 1, 2 and so on, in place of those numbers. */
  names: z.array(z.string()).optional(),
  /** Its limits follow the error rates that are on show. */
  fitsErrors: z.boolean().optional(),
  /** Its values are scores whose best is 1, so their errors are their distances from 1. */
  isScore: z.boolean().optional(),
});

const seriesSchema = z.strictObject({
  label: z.string(),
  /** Names what it shows, in every chart and whatever else is drawn beside it. */
  key: z.string().optional(),
  /** A place in the palette, which fixes its colour, dashes and marker; null for the neutral style of a baseline. */
  style: z.int().min(0).nullable(),
  /** Numbers the series that share a style, from 0. Later ones get a shade and a marker of their own. */
  twin: z.int().min(0).optional(),
  /** A limit on the line of its style, which it follows in dots. */
  isBound: z.boolean().optional(),
  /**
   * A level is a horizontal line across the chart, at its first y. Dots are examples, whose style is their class,
   * and rings single some of them out. Bars reach from the y axis to their points. A histogram lies along the x axis,
   * or along a y axis of names, with a bar at each x. Its y are shares, to a scale of their own.
   */
  kind: z.enum(['line', 'marked-line', 'points', 'level', 'dots', 'rings', 'bars', 'histogram']),
  x: z.array(z.number()),
  y: z.array(z.number()),
  /** Half the height of the band around each point. */
  spread: z.array(z.number()).optional(),
  /** In its place, a band that need not be even around the points. */
  band: z.strictObject({ low: z.array(z.number()), high: z.array(z.number()) }).optional(),
  /** The row of the results table behind each point. */
  variants: z.array(z.int()).optional(),
  hidden: z.boolean().optional(),
});

export const figureSchema = z.strictObject({
  title: z.string(),
  subtitle: z.string().optional(),
  x: axisSchema,
  y: axisSchema,
  series: z.array(seriesSchema),
  /** Stretches of the x axis to mark, such as where a target shifts. */
  marks: z.array(z.strictObject({ from: z.number(), to: z.number(), label: z.string() })).optional(),
  /** A class for each of resolution² cells, row by row from the lowest y. They fill the axes' min to max. */
  regions: z.strictObject({ resolution: z.int().min(1), cells: z.array(z.int().min(0)) }).optional(),
  /** Makes it a diagram of ranks. Each series is then a learner, whose one x is its average rank. */
  criticalDifference: z.number().optional(),
});

export type Axis = z.infer<typeof axisSchema>;
export type Series = z.infer<typeof seriesSchema>;
export type Figure = z.infer<typeof figureSchema>;

export const isRankDiagram = (figure: Figure) => figure.criticalDifference !== undefined;

/** The same for a learner in every chart of a group, whatever it is called there. */
export const seriesKey = ({ key, style, twin = 0, label }: Series) =>
  key ?? (style === null ? label : `${style}/${twin}`);

export const imageFormatSchema = z.enum(['png', 'svg', 'pdf']);
export type ImageFormat = z.infer<typeof imageFormatSchema>;
