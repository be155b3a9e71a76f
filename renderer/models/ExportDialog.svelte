<!-- Every format with its size, and how to call the one that is picked. -->
<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import Download from '@lucide/svelte/icons/download';
  import { onMount, untrack } from 'svelte';
  import { formatBytes } from '../../app/core/format.ts';
  import { sum } from '../../app/core/statistics.ts';
  import {
    EXPORT_FORMATS,
    type ExportFormat,
    type ExportOutline,
    FORMAT_NAMES,
  } from '../../app/models/exports/formats.ts';
  import type { ModelSummary } from '../../app/models/views.ts';
  import Dialog from '../components/Dialog.svelte';
  import Message from '../components/Message.svelte';
  import { Action } from '../state/action.svelte.ts';
  import { save } from '../state/files.ts';
  import { notices } from '../state/notices.svelte.ts';
  import { call } from '../state/workbench.ts';

  let { model, onclose }: { model: ModelSummary; onclose: () => void } = $props();
  const { id, sequence } = untrack(() => model);

  const formats = sequence ? (['predictor'] as const) : FORMAT_NAMES;
  const outlines = new Map<ExportFormat, Action<ExportOutline>>(
    formats.map((name) => [name, new Action<ExportOutline>()]),
  );
  let chosen = $state<ExportFormat>();
  const format = $derived(chosen ?? formats.find((name) => !outlines.get(name)?.failure) ?? formats[0]);
  const picked = $derived(outlines.get(format));
  const saving = new Action<void>();
  saving.forgetOnChange(() => format);

  // One at a time, since each export of a large model takes much memory.
  onMount(() => {
    let isOpen = true;
    void (async () => {
      for (const [name, outline] of outlines)
        if (isOpen) await outline.run((task) => call('models.outlineExport', { id, format: name, task }));
    })();
    return () => {
      isOpen = false;
      for (const outline of outlines.values()) outline.cancel();
    };
  });

  const sizeOf = ({ value, failure }: Action<ExportOutline>) =>
    value ? formatBytes(sum(value.files.map(({ bytes }) => bytes))) : failure ? 'Not possible' : '…';

  const submit = () =>
    saving.run(async () => {
      const { files } = await call('models.export', { id, format });
      for (const file of files) if (!(await save(file))) return;
      onclose();
    });

  async function copy(usage: string) {
    await navigator.clipboard.writeText(usage);
    notices.show('Copied the call.');
  }
</script>

<Dialog title="Export the model" wide {onclose} onsubmit={submit}>
  <div class="panes">
    <div role="radiogroup" aria-label="Format">
      {#each outlines as [name, outline] (name)}
        <label class="row">
          <input type="radio" name="format" checked={name === format} onchange={() => (chosen = name)} />
          <span class="grow">
            <b>{EXPORT_FORMATS[name].title}</b>
            <span class="hint">{EXPORT_FORMATS[name].about}</span>
          </span>
          <span class={['size', outline.failure && 'hint']}>{sizeOf(outline)}</span>
        </label>
      {/each}
    </div>
    <div class="stack details">
      {#if picked?.failure}
        <Message tone="warning" text={picked.failure.message} />
      {:else if picked?.value}
        {const { files, usage, notes } = $derived(picked.value)}
        <div class="row">
          <h3 class="grow">How to call it</h3>
          <button type="button" class="button quiet" onclick={() => copy(usage)}><Copy />Copy</button>
        </div>
        <pre><code>{usage}</code></pre>
        {#each notes as note, i (i)}<p>{note}</p>{/each}
        <p class="hint">
          Saves {files.map(({ name, bytes }) => `${name} (${formatBytes(bytes)})`).join(' and ')}.
          {#if format === 'c'}Keep both names, since the one includes the other.{/if}
        </p>
      {:else}
        <p class="hint">Working out its size…</p>
      {/if}
    </div>
  </div>
  {#if saving.failure}<Message tone="danger" text={saving.failure.message} />{/if}
  {#snippet footer()}
    <button type="button" class="button" onclick={onclose}>Cancel</button>
    <button class="button primary" disabled={saving.busy || !!picked?.failure}><Download />Save…</button>
  {/snippet}
</Dialog>

<style>
  .panes {
    display: grid;
    grid-template-columns: minmax(0, 5fr) minmax(0, 7fr);
    gap: var(--inset);
  }
  label {
    padding: 6px 10px;
    border-radius: var(--radius);
    cursor: pointer;
  }
  label:has(:checked) {
    background: var(--sunken);
  }
  b {
    display: block;
    font-weight: 600;
  }
  .size {
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  /* It takes the list's height, so the dialog keeps its size from format to format. */
  .details {
    height: 0;
    min-height: max(100%, 280px);
    overflow-y: auto;
  }
  pre {
    padding: 8px 10px;
    border-radius: var(--radius);
    background: var(--sunken);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
