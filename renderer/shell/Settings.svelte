<script lang="ts">
  import { DEFAULT_SETTINGS, settingsSchema } from '../../app/studies/workspace-settings.ts';
  import { checked } from '../../app/core/errors.ts';
  import { formatBytes } from '../../app/core/format.ts';
  import Card from '../components/Card.svelte';
  import { provideFaults } from '../components/faults.svelte.ts';
  import Message from '../components/Message.svelte';
  import Page from '../components/Page.svelte';
  import TextField from '../components/TextField.svelte';
  import { Action } from '../state/action.svelte.ts';
  import { notices } from '../state/notices.svelte.ts';
  import { call } from '../state/workbench.ts';
  import { parseNumber } from '../text.ts';

  const saving = new Action();
  const faults = provideFaults(() => saving.failure);
  let limit = $state<string>();
  saving.forgetOnChange(() => limit);

  void call('settings.get', {}).then(({ memoryLimitMiB }) => (limit = String(memoryLimitMiB)));

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    notices.clear('good');
    void saving.run(async () => {
      const memoryLimitMiB = parseNumber(limit ?? '') ?? DEFAULT_SETTINGS.memoryLimitMiB;
      await call('settings.set', checked(settingsSchema, { memoryLimitMiB }));
      notices.show(`Each run may now hold ${formatBytes(memoryLimitMiB * 2 ** 20)}.`);
    });
  }
</script>

<Page title="Settings">
  <Card title="Memory">
    {#if limit !== undefined}
      <form class="stack" {onsubmit}>
        <TextField
          label="Memory limit"
          name="memoryLimitMiB"
          unit="MiB"
          placeholder={String(DEFAULT_SETTINGS.memoryLimitMiB)}
          help="A run that would hold more stops, keeps its curve and suggests a budget."
          bind:value={limit}
        />
        {#if faults.unclaimed}<Message tone="danger" text={faults.unclaimed.message} />{/if}
        <div><button class="button primary">Save</button></div>
      </form>
    {/if}
  </Card>
</Page>

<style>
  form {
    max-width: 420px;
  }
</style>
