/** The running mean, spread and range of some numbers (Welford, 1962). */
export class Moments {
  count = 0;
  mean = 0;
  low = Infinity;
  high = -Infinity;
  private squares = 0;

  get spread(): number {
    return Math.sqrt(this.squares / this.count);
  }

  add(value: number, times = 1): void {
    if (times <= 0) return;
    const step = value - this.mean;
    this.count += times;
    this.mean += step * (times / this.count);
    this.squares += times * step * (value - this.mean);
    this.low = Math.min(this.low, value);
    this.high = Math.max(this.high, value);
  }

  copy(): Moments {
    return Object.assign(new Moments(), this);
  }
}
