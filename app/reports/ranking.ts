// What the ranking of a benchmark shows, in words and as a table of pairs.
import { bestFirst, signedRankTest } from '../core/ranking.ts';
import { SIGNIFICANCE } from '../core/paired-test.ts';
import { counted } from '../data/wording.ts';
import type { BenchmarkSummary } from '../studies/benchmark.ts';
import { formatP } from './columns.ts';
import type { TextTable } from './table.ts';

export const PAIRS_CAPTION =
  'Wilcoxon’s signed-rank test over the data sets, with Holm’s correction for the number of pairs.';

/** A sentence for each data set that the ranking leaves out. */
export function omissionsOf({ datasets }: Pick<BenchmarkSummary, 'datasets'>): string[] {
  return datasets.flatMap(({ part, omission }) =>
    omission === null ? [] : `${part.name} is left out of the ranking. ${omission}`,
  );
}

export function rankingVerdict(titles: string[], { ranking, ranked }: BenchmarkSummary): string[] {
  if (!ranking) return [];
  const { averageRanks, friedman, criticalDifference, pairwise } = ranking;
  const order = bestFirst(averageRanks);
  const best = averageRanks[order[0]];
  const named = (holds: (rank: number) => boolean) =>
    order.filter((i) => holds(averageRanks[i])).map((i) => titles[i]);
  const [leaders, beaten] = [
    named((rank) => rank === best),
    named((rank) => rank - best >= criticalDifference),
  ];
  const differs = friedman.p < SIGNIFICANCE;
  const test = `χ² = ${friedman.statistic.toFixed(2)}, ${counted(titles.length - 1, 'degree')} of freedom, ${formatP(friedman.p)}`;
  const sentences = [
    `${leaders.join(' and ')} ${leaders.length > 1 ? 'share' : 'has'} the best average rank over ${counted(ranked, 'data set')}, ${best.toFixed(2)}.`,
    `Friedman’s test ${differs ? 'shows' : 'does not show'} that the learners differ (${test}).`,
  ];
  if (differs) {
    const behind = beaten.length
      ? `These are at least that far behind the best: ${beaten.join(', ')}`
      : 'No learner is that far behind the best';
    sentences.push(`Nemenyi’s critical difference is ${criticalDifference.toFixed(2)} ranks. ${behind}.`);
  }
  const leastP = pairwise.length * signedRankTest(Array<number>(ranked).fill(1));
  const differing = pairwise.filter(({ adjustedP }) => adjustedP < SIGNIFICANCE).length;
  return [
    ...sentences,
    leastP < SIGNIFICANCE
      ? `Wilcoxon’s test with Holm’s correction tells apart ${differing} of ${counted(pairwise.length, 'pair')}.`
      : `Wilcoxon’s test with Holm’s correction needs ${Math.floor(Math.log2(pairwise.length / SIGNIFICANCE)) + 2} data sets before it can tell any of ${counted(pairwise.length, 'pair')} apart.`,
  ];
}

/** The clearest differences come first. */
export function pairsTable(titles: string[], { ranking }: BenchmarkSummary): TextTable {
  const tests = (ranking?.pairwise ?? []).toSorted((a, b) => a.p - b.p);
  const bare = (p: number) => formatP(p).replace(/^p (= )?/, '');
  return {
    header: ['Pair', 'Wins', 'Ties', 'Losses', 'p', 'Holm’s p'],
    rows: tests.map(({ pair, wins, ties, losses, p, adjustedP }) => [
      pair.map((learner) => titles[learner]).join(' against '),
      ...[wins, ties, losses].map(String),
      ...[p, adjustedP].map(bare),
    ]),
    bold: tests.map(({ adjustedP }) => [...Array<boolean>(5).fill(false), adjustedP < SIGNIFICANCE]),
  };
}
