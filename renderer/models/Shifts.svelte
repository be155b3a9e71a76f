<!-- The columns that have moved since training, each with its histogram from then and now. -->
<script lang="ts">
  import { formatPercent, shorten } from '../../app/core/format.ts';
  import { counted, quoteSome } from '../../app/data/wording.ts';
  import type { ShiftBin } from '../../app/models/shift-histogram.ts';
  import type { Shift } from '../../app/models/shifts.ts';
  import Message from '../components/Message.svelte';

  let { shifts }: { shifts: Shift[] } = $props();

  const SHOWN = 6;
  const SIDES = [
    ['before', 'Training'],
    ['after', 'This data'],
  ] as const;
  const others = $derived(shifts.slice(SHOWN).map(({ column }) => column));
  const captionOf = (bin: ShiftBin, side: 'before' | 'after') =>
    `${bin.name}: ${formatPercent(bin[side], 0)}`;
  const isRange = ({ name }: ShiftBin) => /\d to [-\d]/.test(name);

  /** Ranges are named at their two ends only. */
  function ticksOf(bins: ShiftBin[]) {
    const ranges = bins.filter(isRange);
    if (ranges.length < 3) return bins.map(({ name }) => ({ name, bins: 1, align: 'center' }));
    const half = ranges.length / 2;
    return [
      { name: ranges[0].name.split(' to ')[0], bins: half, align: 'left' },
      { name: ranges[ranges.length - 1].name.split(' to ')[1], bins: half, align: 'right' },
      ...bins.slice(ranges.length).map(({ name }) => ({ name, bins: 1, align: 'center' })),
    ];
  }
</script>

{#if shifts.length}
  <section class="stack" aria-label="Moved columns">
    <Message
      tone="warning"
      text="{counted(
        shifts.length,
        'column has',
        'columns have',
      )} moved since training, so the predictions may be wrong. Check for a changed unit or source, or train on newer rows."
    />
    <div class="shifts">
      {#each shifts.slice(0, SHOWN) as { column, description, histogram } (column)}
        {const most = $derived(Math.max(...histogram.flatMap(({ before, after }) => [before, after])))}
        <figure>
          <figcaption>
            <strong class="clipped" title={column}>{shorten(column, 40)}</strong>
            <span class="hint">{description}.</span>
          </figcaption>
          {#each SIDES as [side, title] (side)}
            <span class="hint">{title}</span>
            <div
              class="bars {side}"
              role="img"
              aria-label="{title}, {column}. {histogram.map((bin) => captionOf(bin, side)).join('; ')}"
            >
              {#each histogram as bin, i (i)}
                <span
                  class={{ apart: bin.name === 'missing' }}
                  title={captionOf(bin, side)}
                  style:--share="{bin[side] && Math.max(3, (100 * bin[side]) / most)}%"
                ></span>
              {/each}
            </div>
          {/each}
          <div class="ticks hint" aria-hidden="true">
            {#each ticksOf(histogram) as { name, bins, align }, i (i)}
              <span
                class={['clipped', { apart: name === 'missing' }]}
                title={name}
                style:flex-grow={bins}
                style:text-align={align}
              >
                {name}
              </span>
            {/each}
          </div>
        </figure>
      {/each}
    </div>
    {#if others.length}<p class="hint">Also moved: {quoteSome(others)}.</p>{/if}
  </section>
{/if}

<style>
  .shifts {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(380px, 1fr));
    gap: var(--gap);
  }
  figure {
    display: grid;
    grid-template: 1fr / auto minmax(0, 1fr);
    gap: 4px 10px;
    align-items: end;
    padding: 10px var(--gap);
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  figcaption {
    display: grid;
    grid-column: 1 / -1;
    align-self: start;
    overflow-wrap: anywhere;
  }
  .bars,
  .ticks {
    display: flex;
    grid-column: 2;
    gap: 2px;
  }
  .bars {
    --colour: var(--muted);
    height: 40px;
    border-bottom: 1px solid var(--line-strong);
  }
  .after {
    --colour: var(--accent);
  }
  .bars span {
    background: linear-gradient(to top, var(--colour) var(--share), transparent 0);
  }
  div > span {
    flex: 1 1 0;
    min-width: 0;
  }
  div > .apart {
    min-width: 48px;
    margin-left: 8px;
  }
</style>
