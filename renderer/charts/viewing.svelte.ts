// How the user is looking at a group of charts. The screen and the exports both draw `seen` figures.
import { SvelteSet } from 'svelte/reactivity';
import { type Axis, type Figure, type Series, seriesKey } from '../../app/charts/figure.ts';
import { withFittedRange } from '../../app/charts/range.ts';

interface Range {
  min: number;
  max: number;
}

class AxisView {
  range = $state.raw<Range>();
  /** What the axis shows when it is not zoomed. Zooming out stops there. */
  readonly whole: Range = { min: -Infinity, max: Infinity };
  /** The user has switched between linear and logarithmic. */
  flipped = $state(false);

  flip(): void {
    this.flipped = !this.flipped;
    this.range = undefined;
  }

  /** Takes the range that a chart has just drawn. */
  drawn({ min, max }: Range): void {
    if (!this.range) Object.assign(this.whole, { min, max });
  }

  zoomTo({ min, max }: Range): void {
    const { whole } = this;
    this.range = max - min < (1 - 1e-9) * (whole.max - whole.min) ? { min, max } : undefined;
  }

  seen(axis: Axis): Axis {
    return { ...axis, ...this.range, log: this.flipped ? !axis.log : axis.log };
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
    const series = figure.series.map((own) => ({ ...own, hidden: this.hidden.has(seriesKey(own)) }));
    const { y } = this.hidden.size ? withFittedRange({ ...figure, series }) : figure;
    return { ...figure, series, x: this.x.seen(figure.x), y: this.y[chart].seen(y) };
  }
}
