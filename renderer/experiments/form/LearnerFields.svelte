<script lang="ts">
  import type { LearnerDefinition } from '../../../app/learners/kit/learner.ts';
  import { LEARNERS } from '../../../app/learners/registry.ts';
  import { DEFAULT_COMPARISON } from '../../../app/studies/config.ts';
  import TextField from '../../components/TextField.svelte';
  import { DEFAULT_BUDGETS, type Draft } from '../draft.ts';
  import Group from './Group.svelte';
  import LearnerRow from './LearnerRow.svelte';

  let { draft = $bindable() }: { draft: Draft } = $props();

  const FAMILIES: Record<LearnerDefinition['family'], string> = {
    'second-order': 'Second order',
    projection: 'Bounded by projecting',
    removal: 'Bounded by forgetting',
    unbounded: 'Unbounded',
    svm: 'Support vector machines',
  };
</script>

<Group title="Learners">
  <div class="wide-and-narrow">
    {#if draft.mode === 'sweep'}
      <TextField
        label="Budgets"
        name="budgets"
        help="One run with each of these."
        placeholder={DEFAULT_BUDGETS}
        bind:value={draft.budgets}
      />
    {:else}
      <TextField
        label="Budget"
        name="budget"
        help="The most vectors to hold."
        placeholder="Each learner’s default"
        bind:value={draft.budget}
      />
    {/if}
    <TextField
      label="Repeats"
      name="repeats"
      help="Of shuffles."
      placeholder={String(DEFAULT_COMPARISON.repeats)}
      bind:value={draft.repeats}
    />
  </div>
  {#each Object.entries(FAMILIES) as [family, title] (family)}
    <div>
      <p class="hint" id="family-{family}">{title}</p>
      <ul aria-labelledby="family-{family}">
        {#each LEARNERS.filter((learner) => learner.family === family) as learner (learner.name)}
          <LearnerRow {learner} bind:draft />
        {/each}
      </ul>
    </div>
  {/each}
</Group>
