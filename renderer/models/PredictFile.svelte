<script lang="ts">
  import { untrack } from 'svelte';
  import type { PickedFile, Reply } from '../../app/contract.ts';
  import { checked } from '../../app/core/errors.ts';
  import { formatNumber, shorten } from '../../app/core/format.ts';
  import { counted } from '../../app/data/wording.ts';
  import { topSchema } from '../../app/models/decision.ts';
  import { RANKED_ENDS } from '../../app/models/likeliest-rows.ts';
  import type { ModelSummary } from '../../app/models/views.ts';
  import ActionStatus from '../components/ActionStatus.svelte';
  import Card from '../components/Card.svelte';
  import CellTable from '../components/CellTable.svelte';
  import Checkbox from '../components/Checkbox.svelte';
  import Message from '../components/Message.svelte';
  import SelectField from '../components/SelectField.svelte';
  import TextField from '../components/TextField.svelte';
  import Warnings from '../components/Warnings.svelte';
  import PreviewTable from '../datasets/PreviewTable.svelte';
  import ReadFields from '../datasets/ReadFields.svelte';
  import { Reading } from '../datasets/reading.svelte.ts';
  import { intervalOf } from '../experiments/draft/config.ts';
  import { Action } from '../state/action.svelte.ts';
  import { save } from '../state/files.ts';
  import { call } from '../state/workbench.ts';
  import { parseNumber } from '../text.ts';
  import Shifts from './Shifts.svelte';

  let { model, file, chooseAnother }: { model: ModelSummary; file: PickedFile; chooseAnother: () => void } =
    $props();
  const { id, classes, calibrated, decision, interval } = $derived(model);

  const USUAL_TOP = 100;

  const reading = untrack(() => new Reading(file, { kind: 'model', id }, 'optional'));
  const predicting = new Action<Reply<'models.predict'>>();
  const preview = $derived(reading.preview.value);
  let scores = $state(false);
  let format = $state<'xlsx' | undefined>(/\.xlsx$/i.test(untrack(() => file.name)) ? 'xlsx' : undefined);
  let probabilities = $state(untrack(() => calibrated));
  /** The class to rank by; undefined for all the rows, in the file's order. */
  let positive = $state<string>();
  let intervalPercent = $state('');
  let typedTop = $state(String(USUAL_TOP));
  predicting.forgetOnChange(() => [
    reading.options,
    scores,
    probabilities,
    format,
    positive,
    typedTop,
    intervalPercent,
    decision,
  ]);

  const csvHelp = $derived(
    reading.inForce.separator ? 'It keeps this file’s separator.' : 'Commas divide its cells.',
  );

  /** The positive class first. */
  const rankable = $derived(interval ? RANKED_ENDS : decision?.positive ? classes.toReversed() : classes);

  async function predict() {
    predicting.value = undefined;
    const result = await predicting.run(async (task) => {
      const top = positive === undefined ? undefined : checked(topSchema, parseNumber(typedTop) ?? USUAL_TOP);
      const columns = { scores, probabilities, top, positive, ...intervalOf(intervalPercent) };
      const { options } = reading;
      return call('models.predict', { id, file: file.token, options, ...columns, format, task });
    });
    if (result) await save(result.file);
  }

  $effect(() => () => predicting.cancel());
</script>

<Card title={file.name} hint="Check that it is read as you meant.">
  {#snippet actions()}
    <button class="button" onclick={chooseAnother}>Choose another…</button>
    <button class="button primary" disabled={predicting.busy} onclick={predict}>Predict and save…</button>
  {/snippet}
  <ActionStatus action={predicting} label="Predicting" />
  {#if predicting.value}
    <Message tone="good" text="Predicted {counted(predicting.value.rows, 'row')}." />
    <Shifts {...predicting.value} />
    <Warnings {...predicting.value} />
  {:else if reading.problem && !predicting.failure}
    <Message tone="warning" text={reading.problem} />
  {:else if preview}
    <Warnings {...preview} />
  {/if}
  <div class="field-row">
    {#if !model.sequence}<SelectField
        label="Rows"
        help={interval
          ? 'Or a list from one end.'
          : positive === undefined
            ? 'Pick a class to get a ranked list.'
            : 'The likeliest come first.'}
        options={[
          [undefined, 'All, in the file’s order'] as const,
          ...rankable.map(
            (name) =>
              [name, interval ? `The ${name} first` : `Likeliest to be ${shorten(name, 32)}`] as const,
          ),
        ]}
        bind:value={positive}
      />{/if}
    {#if positive !== undefined}
      <TextField
        label="How many"
        help="The length of the list."
        placeholder={String(USUAL_TOP)}
        bind:value={typedTop}
      />
    {/if}
    <SelectField
      label="Save as"
      help={format ? 'Text stays exactly as it is.' : csvHelp}
      options={[
        [undefined, 'CSV'],
        ['xlsx', 'Excel workbook (.xlsx)'],
      ] as const}
      bind:value={format}
    />
    {#if calibrated}<Checkbox
        label="Add the probabilities"
        help="Each class gets a column."
        bind:checked={probabilities}
      />{/if}
    {#if interval}
      <TextField
        label="Interval"
        unit="%"
        help="Each row gets its range’s two ends."
        placeholder={formatNumber(100 * interval)}
        bind:value={intervalPercent}
      />
    {:else if !model.sequence}
      <Checkbox label="Add the scores" help="Each class gets a column." bind:checked={scores} />
    {/if}
    {#if preview}<ReadFields {reading} {preview} />{/if}
  </div>
  {#if predicting.value?.likeliest}
    {const { header, rows } = $derived(predicting.value.likeliest)}
    <h3>
      The {counted(rows.length, 'row')}
      {interval ? `predicted ${positive}` : `likeliest to be ${positive}`}
    </h3>
    <CellTable label="Ranked list" {header} {rows} />
  {:else if preview}<PreviewTable {reading} {preview} />{/if}
</Card>
