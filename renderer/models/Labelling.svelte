<!-- The rows that would teach a model the most, to be labelled in place and taught with one press. -->
<script lang="ts">
  import GraduationCap from '@lucide/svelte/icons/graduation-cap';
  import { onMount } from 'svelte';
  import { formatCount, shorten } from '../../app/core/format.ts';
  import { counted } from '../../app/data/wording.ts';
  import type { ModelSummary, RowLabel, RowsToLabel } from '../../app/models/views.ts';
  import ActionStatus from '../components/ActionStatus.svelte';
  import ScrollingTable from '../components/ScrollingTable.svelte';
  import { Action } from '../state/action.svelte.ts';

  interface Props {
    model: ModelSummary;
    asked: RowsToLabel;
    teach: (labels: RowLabel[], task: string) => Promise<unknown>;
  }
  let { model, asked, teach }: Props = $props();

  const LISTED_CLASSES = 9;
  const id = $props.id();
  const teaching = new Action();
  const inputs: HTMLInputElement[] = $state([]);
  let button: HTMLButtonElement;
  let typed: Record<number, string | undefined> = $state({});

  const { classes } = $derived(model);
  const labels = $derived(
    asked.rows.flatMap(({ line }) => (typed[line]?.trim() ? { line, label: typed[line].trim() } : [])),
  );
  const isNew = (text = '') =>
    classes.length > 0 &&
    text.trim() !== '' &&
    !classes.some((name) => name.toLowerCase() === text.trim().toLowerCase());
  /** Digits stand for classes only where no class's name could be meant by one. */
  const hasKeys = $derived(
    classes.length > 0 && classes.length <= LISTED_CLASSES && !classes.some((name) => /^[-+]?\d/.test(name)),
  );

  function moveTo(row: number) {
    if (row >= inputs.length) return button.focus();
    inputs[Math.max(0, row)].focus();
    inputs[Math.max(0, row)].select();
  }

  /** The start of one class's name stands for it. */
  function complete(line: number) {
    const text = typed[line]?.trim().toLowerCase();
    if (!text || Number.isFinite(Number(text))) return;
    const matches = classes.filter((name) => name.toLowerCase().startsWith(text));
    if (matches.length === 1) typed[line] = matches[0];
  }

  function onkeydown(event: KeyboardEvent, row: number) {
    const { key, ctrlKey, metaKey } = event;
    const { line } = asked.rows[row];
    const { selectionStart, selectionEnd, value } = inputs[row];
    const replacesAll = (selectionEnd ?? 0) - (selectionStart ?? 0) === value.length;
    const named =
      hasKeys && replacesAll && /^[1-9]$/.test(key) && !ctrlKey && !metaKey && classes.at(Number(key) - 1);
    if (!named && !['Enter', 'ArrowDown', 'ArrowUp'].includes(key)) return;
    event.preventDefault();
    if (named) typed[line] = named;
    else complete(line);
    if (key === 'Enter' && (ctrlKey || metaKey)) submit();
    else moveTo(key === 'ArrowUp' ? row - 1 : row + 1);
  }

  function submit() {
    if (labels.length && !teaching.busy) void teaching.run((task) => teach(labels, task));
  }

  onMount(() => moveTo(0));
</script>

<div class="row bar">
  <p class="grow hint">
    {#if hasKeys}
      Press {#each classes as name, c (c)}{c ? ', ' : ''}<kbd>{c + 1}</kbd> for {shorten(name, 20)}{/each}, or
      type a label.
    {:else}
      Type each row’s {classes.length ? 'label, or the start of it' : 'number'}.
    {/if}
    <kbd>Enter</kbd> and the arrows move on, and <kbd>Ctrl+Enter</kbd> teaches. Rows without a label are left out.
  </p>
  <span role="status">{formatCount(labels.length)} of {formatCount(asked.rows.length)} labelled</span>
  <button
    bind:this={button}
    class="button primary"
    aria-disabled={!labels.length || teaching.busy}
    onclick={submit}
  >
    <GraduationCap />Teach the model{labels.length ? ` ${counted(labels.length, 'row')}` : ''}
  </button>
</div>
<ActionStatus action={teaching} label="Reading" />
<ScrollingTable label="Rows to label">
  {#snippet head()}
    <th scope="col">Your label</th>
    <th scope="col">The model’s guess</th>
    <th scope="col" class="numeric">Line</th>
    {#each asked.header as title, c (c)}<th scope="col">{shorten(title, 32)}</th>{/each}
  {/snippet}
  {#each asked.rows as { line, guess, cells }, row (line)}
    <tr>
      <td>
        <input
          bind:this={inputs[row]}
          bind:value={typed[line]}
          aria-label="Label of line {line}"
          aria-describedby={isNew(typed[line]) ? `${id}-${line}` : undefined}
          autocomplete="off"
          spellcheck="false"
          onkeydown={(event) => onkeydown(event, row)}
          onblur={() => complete(line)}
        />
        {#if isNew(typed[line])}<span id="{id}-{line}" class="new">A new class</span>{/if}
      </td>
      <td>{shorten(guess, 40)}</td>
      <td class="numeric">{line}</td>
      {#each cells as cell, c (c)}<td title={cell}>{shorten(cell, 40)}</td>{/each}
    </tr>
  {/each}
</ScrollingTable>

<style>
  .bar {
    position: sticky;
    top: 0;
    z-index: 1;
    padding: 6px 0;
    background: var(--surface);
  }
  .bar > span {
    white-space: nowrap;
  }
  td {
    white-space: nowrap;
  }
  input {
    width: 130px;
    scroll-margin-top: 80px;
  }
  tr:focus-within td {
    background: color-mix(in srgb, var(--accent) 10%, transparent);
  }
  kbd {
    color: var(--text);
    font: inherit;
    font-weight: 600;
  }
  .new {
    color: var(--muted);
  }
  tr:focus-within .new {
    display: none;
  }
  button[aria-disabled='true'] {
    opacity: 0.5;
  }
</style>
