<script lang="ts">
  import type { Spread } from '../../../app/core/statistics.ts';

  interface Props {
    spread: Spread | null;
    format: (value: number) => string;
    strong?: boolean;
  }
  let { spread, format, strong = false }: Props = $props();
</script>

<td class={['numeric', { strong }]}>
  {spread ? format(spread.mean) : '–'}
  {#if spread?.sd}<span class="hint">± {format(spread.sd)}</span>{/if}
</td>

<style>
  span {
    font-weight: normal;
  }
  /* A narrow table has the deviation under its mean. */
  @container (width < 940px) {
    span {
      display: block;
      line-height: 1.1;
    }
  }
</style>
