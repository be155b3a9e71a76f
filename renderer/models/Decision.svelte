<!-- A prediction, and the stored vectors that weighed most in it. -->
<script lang="ts">
  import { shorten } from '../../app/core/format.ts';
  import type { Explanation } from '../../app/models/views.ts';
  import Card from '../components/Card.svelte';
  import CellRows from '../components/CellRows.svelte';
  import Scroller from '../components/Scroller.svelte';
  import { rounded } from '../text.ts';

  let { explanation, classes }: { explanation: Explanation; classes: string[] } = $props();
  const { label, runnerUp, scores, deciders, columns } = $derived(explanation);

  const SHOWN_SCORES = 5;

  const ranking = $derived(
    scores
      .map((score, i) => ({ name: classes[i], score }))
      .sort((a, b) => b.score - a.score)
      .slice(0, SHOWN_SCORES),
  );
  const reach = $derived(Math.max(...ranking.map(({ score }) => Math.abs(score))) || 1);

  const rows = $derived(
    deciders.map(({ line, similarity, contribution, cells }) => [
      contribution < 0 ? runnerUp : label,
      Number(Math.abs(contribution).toPrecision(3)),
      Number(similarity.toPrecision(3)),
      line,
      ...cells,
    ]),
  );
</script>

<Card title="Prediction">
  <p class="label" role="status" aria-label="Predicted class" title={label}>{shorten(label, 80)}</p>
  <ul aria-label="Scores">
    {#each ranking as { name, score }, i (i)}
      <li>
        <span class="clipped" title={name}>{shorten(name, 22)}</span>
        <span class="track"><i class={{ best: i === 0 }} style:scale="{score / reach} 1"></i></span>
        <span class="numeric">{rounded(score)}</span>
      </li>
    {/each}
  </ul>
</Card>
<Card
  title="What decided it"
  hint="The stored vectors that pull hardest. Similarity is the kernel’s value with your example."
>
  <Scroller label="Deciding vectors">
    <thead>
      <tr>
        <th scope="col">Speaks for</th>
        {#each ['Pull', 'Similarity', 'Line'] as title (title)}<th scope="col" class="numeric">
            {title}
          </th>{/each}
        {#each columns as column, i (i)}<th scope="col">{shorten(column, 32)}</th>{/each}
      </tr>
    </thead>
    <CellRows {rows} />
  </Scroller>
</Card>

<style>
  .label {
    margin-top: -8px;
    color: var(--accent);
    font-size: 24px;
    line-height: 1.25;
    overflow-wrap: anywhere;
    font-weight: 600;
  }
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 2fr 70px;
    gap: var(--gap);
    align-items: center;
    font-variant-numeric: tabular-nums;
  }
  .track {
    border-radius: 2px;
    background: var(--sunken);
  }
  i {
    display: block;
    height: 8px;
    margin-left: 50%;
    background: var(--line-strong);
    transform-origin: left;
  }
  .best {
    background: var(--accent);
  }
</style>
