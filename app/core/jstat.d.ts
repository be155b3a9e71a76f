declare module 'jstat' {
  interface Distribution {
    cdf(x: number, ...parameters: number[]): number;
    inv(probability: number, ...parameters: number[]): number;
  }
  const jStat: Record<'studentt' | 'chisquare' | 'tukey', Distribution>;
  export default jStat;
}
