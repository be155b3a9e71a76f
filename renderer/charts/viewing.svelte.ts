// How the user is looking at a group of charts. The screen and the exports both draw `seen` figures.
import { SvelteSet } from 'svelte/reactivity';
import type { Axis, Figure, Series } from '../../app/charts/figure.ts';

export interface Range {
  min: number;
  max: number;
}

/** The same for a learner in every chart of a group, whatever it is called there. */
export const seriesKey = ({ style, twin = 0 }: Series) => `${style}/${twin}`;

class AxisView {
  range = $state.raw<Range>();
  /** The user has switched between linear and logarithmic. */
  flipped = $state(false);

  flip(): void {
    this.flipped = !this.flipped;
    this.range = undefined;
  }

  seen(axis: Axis): Axis {
    return { ...axis, ...this.range, log: axis.log !== this.flipped };
  }
}

/** The charts share their x axis, their cursor and their hidden series. */
export class Viewing {
  readonly x = new AxisView();
  readonly y: AxisView[];
  readonly hidden = new SvelteSet<string>();
  /** On the x axis, and the position of the chart that the user is pointing at. */
  cursor = $state.raw<{ at: number; position: number } | null>(null);

  constructor(charts: number) {
    this.y = Array.from({ length: charts }, () => new AxisView());
  }

  get isZoomed(): boolean {
    return [this.x, ...this.y].some((axis) => axis.range);
  }

  resetZoom(): void {
    for (const axis of [this.x, ...this.y]) axis.range = undefined;
  }

  toggle(series: Series): void {
    if (!this.hidden.delete(seriesKey(series))) this.hidden.add(seriesKey(series));
  }

  seen(figure: Figure, chart: number): Figure {
    return {
      ...figure,
      x: this.x.seen(figure.x),
      y: this.y[chart].seen(figure.y),
      series: figure.series.map((series) => ({ ...series, hidden: this.hidden.has(seriesKey(series)) })),
    };
  }
}
