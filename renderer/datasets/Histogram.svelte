<script lang="ts">
  import { formatCount } from '../../app/core/format.ts';

  interface Props {
    of: string;
    bins: { name: string; count: number }[];
    /** A label's bars are bold, and those of names stand apart. */
    look: 'label' | 'names' | 'ranges';
  }
  let { of, bins, look }: Props = $props();

  const most = $derived(Math.max(1, ...bins.map(({ count }) => count)));
  const captions = $derived(bins.map(({ name, count }) => `${name}: ${formatCount(count)}`));
</script>

<div class={look} role="img" aria-label="Histogram of {of}. {captions.join('; ')}">
  {#each bins as { count }, i (i)}
    <span title={captions[i]} style:--share="{count && Math.max(4, (100 * count) / most)}%"></span>
  {/each}
</div>

<style>
  div {
    display: flex;
    gap: 1px;
    height: 30px;
    border-bottom: 1px solid var(--line-strong);
  }
  .names {
    gap: 3px;
  }
  .label {
    flex: 0 1 16rem;
    height: 2.25rem;
    border: 0;
  }
  span {
    flex: 1;
    background: linear-gradient(to top, var(--accent) var(--share), transparent 0);
    opacity: 0.6;
  }
  span:hover,
  .label span {
    opacity: 1;
  }
</style>
