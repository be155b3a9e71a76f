<!-- Exports charts at their size on paper. The preview is drawn by the code that draws the file. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Figure, ImageFormat } from '../../app/charts/figure.ts';
  import {
    formatSize,
    growthWarnings,
    type LengthUnit,
    POINTS_PER,
    PRINT_PRESETS,
    printSchema,
  } from '../../app/charts/print.ts';
  import { checked, InputError } from '../../app/core/errors.ts';
  import Checkbox from '../components/Checkbox.svelte';
  import Dialog from '../components/Dialog.svelte';
  import { provideFaults } from '../components/faults.svelte.ts';
  import Message from '../components/Message.svelte';
  import Segmented from '../components/Segmented.svelte';
  import SelectField from '../components/SelectField.svelte';
  import TextField from '../components/TextField.svelte';
  import Warnings from '../components/Warnings.svelte';
  import { Action, query } from '../state/action.svelte.ts';
  import { save } from '../state/files.ts';
  import { remembered } from '../state/remembered.svelte.ts';
  import { call } from '../state/workbench.ts';
  import { formatRoughly } from '../../app/core/format.ts';
  import { parseNumber } from '../text.ts';

  interface Props {
    figures: Figure[];
    /** The positions of those that are ticked at first. */
    picked: number[];
    onclose: () => void;
  }
  let { figures, picked, onclose }: Props = $props();

  const UNITS = Object.keys(POINTS_PER) as LengthUnit[];
  const FORMATS = [
    ['pdf', 'PDF'],
    ['svg', 'SVG'],
    ['png', 'PNG'],
  ] as const;

  // The figures of one paper share a size, so it is kept from one chart to the next.
  const form = remembered('print', {
    ...{ width: '3.5', height: '', fontSize: '8', dpi: '600', titles: false },
    unit: 'in' as LengthUnit,
    format: 'pdf' as ImageFormat,
  });
  let positions = $state(untrack(() => picked));
  let inGrey = $state(false);

  const inUnit = (points: number, unit = form.unit) => formatRoughly(points / POINTS_PER[unit], 4);
  function inPoints(text: string) {
    const length = parseNumber(text);
    return length === null ? undefined : length * POINTS_PER[form.unit];
  }
  function setUnit(unit: LengthUnit) {
    for (const side of ['width', 'height'] as const) {
      const points = inPoints(form[side]);
      if (points) form[side] = inUnit(points, unit);
    }
    form.unit = unit;
  }

  function request() {
    if (!positions.length) throw new InputError('Tick at least one chart.');
    const print = checked(printSchema, {
      width: inPoints(form.width),
      height: inPoints(form.height),
      fontSize: parseNumber(form.fontSize) ?? undefined,
      dpi: (form.format === 'png' ? parseNumber(form.dpi) : null) ?? undefined,
      titles: form.titles,
    });
    return { figures: figures.filter((_, i) => positions.includes(i)), print };
  }

  const preview = query(async (task) => {
    const asked = request();
    return { print: asked.print, ...(await call('charts.preview', { ...asked, task })) };
  });
  const saving = new Action();
  const faults = provideFaults(() => preview.failure ?? saving.failure);

  async function onsubmit() {
    const write = async () =>
      save(await call('charts.export', { ...request(), format: form.format, scale: 1 }));
    if (await saving.run(write)) onclose();
  }
</script>

<Dialog title="Export for print" large {onclose} {onsubmit}>
  <div class="sides">
    <div class="stack">
      <Segmented
        label="Preset"
        options={Object.values(PRINT_PRESETS).map(({ width, title }) => [inUnit(width), title] as const)}
        bind:value={form.width}
      />
      <div class="fields">
        <TextField label="Width" name="width" bind:value={form.width} />
        <TextField label="Height" name="height" placeholder="auto" bind:value={form.height} />
        <SelectField
          label="Unit"
          options={UNITS.map((unit) => [unit, unit] as const)}
          bind:value={() => form.unit, setUnit}
        />
        <TextField label="Font size" name="fontSize" unit="pt" bind:value={form.fontSize} />
        <SelectField label="Format" options={FORMATS} bind:value={form.format} />
        {#if form.format === 'png'}<TextField
            label="Resolution"
            name="dpi"
            unit="dpi"
            bind:value={form.dpi}
          />{/if}
      </div>
      <Checkbox label="Titles" help="In a paper, the caption takes their place." bind:checked={form.titles} />
      {#if figures.length > 1}
        <fieldset class="stack">
          <legend>Charts</legend>
          {#each figures as { title }, i (i)}
            <label class="row"><input type="checkbox" value={i} bind:group={positions} />{title}</label>
          {/each}
        </fieldset>
      {/if}
    </div>
    <div class="stack">
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <div class="desk" role="group" aria-label="Preview" aria-busy={preview.busy} tabindex="0">
        {#if preview.value}
          {const { png, print } = $derived(preview.value)}
          <img
            src="data:image/png;base64,{png}"
            alt="The figure as it will be printed"
            class={{ inGrey }}
            style:width="{print.width}pt"
          />
        {/if}
      </div>
      {#if faults.unclaimed}
        <Message tone="danger" text={faults.unclaimed.message} />
      {:else if preview.value}
        {const { height, print } = $derived(preview.value)}
        <div class="row">
          <p class="hint grow">
            {formatSize(print.width, height, form.unit)}, with text of {print.fontSize} pt
          </p>
          <label class="row"><input type="checkbox" bind:checked={inGrey} />Preview in grey</label>
        </div>
        <Warnings warnings={growthWarnings(print, height, form.unit)} />
      {/if}
    </div>
  </div>
  {#snippet footer()}
    <button type="button" class="button" onclick={onclose}>Cancel</button>
    <button class="button primary" disabled={saving.busy || !!preview.failure}>Save…</button>
  {/snippet}
</Dialog>

<style>
  .sides {
    display: grid;
    grid-template-columns: 290px minmax(0, 1fr);
    gap: var(--inset);
    align-items: start;
  }
  .fields {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: 6px 8px;
  }
  fieldset {
    gap: 4px;
  }
  legend {
    margin-bottom: 4px;
    padding: 0;
    font-weight: 600;
  }
  .desk {
    display: grid;
    height: min(58vh, 620px);
    padding: var(--gap);
    overflow: auto;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  img {
    margin: auto;
    outline: 1px solid var(--line-strong);
  }
  .inGrey {
    filter: grayscale(1);
  }
</style>
