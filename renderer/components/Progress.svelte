<!-- A bar with the rate and the time left, both taken over the last few seconds. -->
<script lang="ts">
  import { formatCount, formatSeconds } from '../../app/core/format.ts';
  import Bar from './Bar.svelte';

  interface Props {
    label: string;
    fraction: number | null;
    /** How many units are done. */
    done: number;
    unit: string;
  }
  let { label, fraction, done, unit }: Props = $props();

  const MEMORY_SECONDS = 5;
  const SETTLED_SECONDS = 0.4;

  let history: { time: number; fraction: number; done: number }[] = [];
  let pace = $state.raw<string[]>([]);

  $effect(() => {
    const now = { time: performance.now() / 1000, fraction: fraction ?? 0, done };
    history = [...history.filter((_, i) => (history[i + 1] ?? now).time > now.time - MEMORY_SECONDS), now];
    const [then] = history;
    const seconds = now.time - then.time;
    if (seconds < SETTLED_SECONDS) return;
    const rate = Number(((now.done - then.done) / seconds).toPrecision(2));
    const left = ((1 - now.fraction) * seconds) / (now.fraction - then.fraction);
    pace = [
      ...(rate >= 1 ? [`${formatCount(rate)} ${unit} a second`] : []),
      ...(left > 0 && left < Infinity ? [`about ${formatSeconds(Math.ceil(left))} left`] : []),
    ];
  });
</script>

<div class="row grow">
  <strong>{label}</strong>
  <Bar {label} {fraction} />
  <span class="hint">
    {[
      fraction === null ? (done ? `${formatCount(done)} ${unit}` : '') : `${Math.floor(100 * fraction)}%`,
      ...pace,
    ].join(' · ')}
  </span>
</div>

<style>
  span {
    min-width: 310px;
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
</style>
