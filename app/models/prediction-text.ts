import type { Prediction } from '../core/prediction.ts';
import { csvLine } from '../data/csv-writer.ts';

/** labels: a label a line, and its scores after tabs. csv: the same for a spreadsheet. rows: after the user's own cells. */
export type PredictionFormat = 'labels' | 'csv' | 'rows' | 'json-lines';

/** Excel reads a CSV file as UTF-8 only after this. */
const BYTE_ORDER_MARK = '\uFEFF';

export function predictionWriter(format: PredictionFormat, classes: readonly string[], withScores: boolean) {
  const added = ['prediction', ...(withScores ? classes.map((name) => `score for ${name}`) : [])];
  return {
    head(header: string[]): string {
      if (format !== 'rows') return '';
      const fresh = (name: string): string => (header.includes(name) ? fresh(`new ${name}`) : name);
      return BYTE_ORDER_MARK + csvLine([...header, ...added.map(fresh)]);
    },

    line(prediction: Prediction, cells: string[]): string {
      // A class that came after the last solve has no score yet.
      const scores = withScores ? classes.map((_, c) => prediction.scores[c] ?? 0) : [];
      const own = [classes[prediction.label], ...scores];
      if (format === 'rows' || format === 'csv') return csvLine([...cells, ...own]);
      return `${format === 'labels' ? own.join('\t').replace(/[\r\n]+/g, ' ') : JSON.stringify(own)}\n`;
    },
  };
}
