<!-- A few labelled sequences. Under each wrong row stands what the model made of it. -->
<script lang="ts">
  import { formatCount, shorten } from '../../app/core/format.ts';
  import { counted } from '../../app/data/wording.ts';
  import type { MarkedSequence } from '../../app/models/sequences.ts';
  import Card from '../components/Card.svelte';

  let { marked, classes }: { marked: MarkedSequence[]; classes: string[] } = $props();

  const linesOf = ([first, last]: number[]) =>
    first === last ? `line ${first}` : `lines ${first} to ${last}`;

  function captionOf({ lines, length, errors, rows }: MarkedSequence): string {
    const part =
      rows.length < length ? `, shown on ${linesOf([rows[0].line, rows[rows.length - 1].line])}` : '';
    return `${errors ? formatCount(errors) : 'None'} of ${counted(length, 'row')} wrong, on ${linesOf(lines)}${part}`;
  }
</script>

<Card
  title="Sequences"
  hint="The first few with errors, and without. Each row shows its true class, and under it any other that was predicted."
>
  <div class="wrap">
    {#each marked.toSorted((a, b) => Math.sign(b.errors) - Math.sign(a.errors)) as sequence (sequence.lines[0])}
      <figure>
        <figcaption class="hint">{captionOf(sequence)}</figcaption>
        <ol class="wrap">
          {#each sequence.rows as { line, label, predicted } (line)}
            <li class={{ wrong: predicted !== label }} title="Line {line}: {classes[label]}">
              {shorten(classes[label], 12)}
              {#if predicted !== label}
                <span class="unseen">predicted as</span>
                <strong title="Predicted: {classes[predicted]}">{shorten(classes[predicted], 12)}</strong>
              {/if}
            </li>
          {/each}
        </ol>
      </figure>
    {/each}
  </div>
</Card>

<style>
  div {
    gap: var(--gap) 28px;
  }
  ol {
    gap: 2px;
    align-items: start;
    margin-top: 3px;
  }
  li {
    position: relative;
    display: grid;
    min-width: 22px;
    padding: 1px 5px;
    border-radius: 3px;
    background: var(--sunken);
    font-size: var(--small);
    text-align: center;
  }
  .wrong {
    background: var(--danger-soft);
  }
  strong {
    color: var(--danger);
  }
</style>
