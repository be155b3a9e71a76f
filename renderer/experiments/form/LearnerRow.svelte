<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { LearnerDefinition } from '../../../app/learners/kit/learner.ts';
  import LearnerSwatch from '../../charts/LearnerSwatch.svelte';
  import TextField from '../../components/TextField.svelte';
  import { type Draft, GAMMA, impliedValue, ownParameters, parameterField } from '../draft/draft.ts';
  import LearnerNotes from './LearnerNotes.svelte';
  import ParameterFields from './ParameterFields.svelte';

  let { learner, draft = $bindable() }: { learner: LearnerDefinition; draft: Draft } = $props();
  const { name, title, summary } = $derived(learner);

  let open = $state(false);

  const changes = $derived(
    [...ownParameters(name, draft), ['gamma', GAMMA] as const]
      .flatMap(([key, parameter]) => {
        const value = draft.parameters[name][key].trim() || impliedValue(parameter, draft.order);
        return value ? `${parameter.title} ${value}` : [];
      })
      .join(', '),
  );

  function pick(picked: boolean) {
    draft.picked = picked ? [...draft.picked, name] : draft.picked.filter((other) => other !== name);
  }
</script>

<li class={{ open }}>
  <div class="row line">
    <label class="row" title={summary}>
      <input type="checkbox" bind:checked={() => draft.picked.includes(name), pick} />
      <LearnerSwatch {name} />
      {title}
    </label>
    <span class="hint clipped">{open ? '' : changes}</span>
    <button
      type="button"
      class="button quiet"
      aria-expanded={open}
      aria-label="Details of {title}"
      title="What it does, and its settings"
      onclick={() => (open = !open)}
    >
      {#if open}<ChevronDown />{:else}<ChevronRight />{/if}
    </button>
  </div>
  {#if open}
    <div class="details stack" role="group" aria-label={title}>
      <LearnerNotes {learner} />
      <ParameterFields learner={name} bind:draft />
      <TextField
        label="Own gamma"
        name={parameterField(name, 'gamma')}
        help={GAMMA.help}
        placeholder="As the others"
        bind:value={draft.parameters[name].gamma}
      />
    </div>
  {/if}
</li>

<style>
  li {
    margin: 0 -6px;
    padding-left: 6px;
    border-radius: var(--radius);
  }
  li:hover,
  .open {
    background: var(--page);
  }
  .line {
    gap: 4px;
  }
  label {
    flex: 1 0 auto;
    height: 26px;
    cursor: pointer;
  }
  .details {
    gap: 8px;
    padding: 2px 8px 10px 0;
    font-size: var(--small);
  }
</style>
