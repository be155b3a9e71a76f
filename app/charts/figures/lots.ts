// A model's history, lot by lot.
import type { Metric } from '../../metrics/metric.ts';
import type { Origin } from '../../models/history.ts';
import { leadingMetrics } from '../../models/lot.ts';
import type { Figure, Series } from '../figure.ts';

function figureOf(origins: readonly Origin[], { name, title, unit }: Metric): Figure {
  const seriesOf = (label: string, when: 'before' | 'after', style: number | null): Series => {
    const values = origins.map(({ lot }) => lot?.judged?.[when][name] ?? null);
    const x = values.flatMap((value, at) => (value === null ? [] : at + 1));
    return { label, key: label, style, kind: 'marked-line', x, y: values.filter((value) => value !== null) };
  };
  return {
    title: `${title}, lot by lot`,
    subtitle: 'Each lot is judged on rows of its own, so compare the two points of one lot',
    x: { title: 'Lot', unit: 'count', min: 1, max: origins.length + 0.5 },
    y: { title, unit: unit === 'percent' ? 'percent' : 'plain', min: 0 },
    series: [seriesOf('Before the lot', 'before', null), seriesOf('After it', 'after', 0)],
    marks: origins.flatMap(({ lot }, at) =>
      lot?.outcome === 'rule-changed' ? { from: at + 0.5, to: at + 1.5, label: 'The rule changed' } : [],
    ),
  };
}

/** One for each metric that the history keeps. None until a lot has been judged. */
export function lotFigures(origins: readonly Origin[]): Figure[] {
  const judged = origins.findLast(({ lot }) => lot?.judged)?.lot?.judged;
  return judged ? leadingMetrics(judged).map((metric) => figureOf(origins, metric)) : [];
}
