<script lang="ts">
  import { DEFAULT_COMPARISON } from '../../../app/studies/config.ts';
  import TextField from '../../components/TextField.svelte';
  import { DEFAULT_BUDGETS, type Draft } from '../draft/draft.ts';
  import { sweepsBudget } from '../draft/sweep.ts';
  import Group from './Group.svelte';
  import LearnerList from './LearnerList.svelte';
  import SweepFields from './SweepFields.svelte';

  let { draft = $bindable() }: { draft: Draft } = $props();
</script>

<Group title="Learners">
  {#if draft.mode === 'sweep'}<SweepFields bind:draft />{/if}
  <div class="wide-and-narrow">
    {#if sweepsBudget(draft)}
      <TextField
        label="Budgets"
        name="budgets"
        help="Each learner runs with each of these."
        placeholder={DEFAULT_BUDGETS}
        bind:value={draft.budgets}
      />
    {:else}
      <TextField
        label="Budget"
        name="budget"
        help="The most vectors that a model may store."
        placeholder="Each learner’s default"
        bind:value={draft.budget}
      />
    {/if}
    <TextField
      label="Repeats"
      name="repeats"
      help="Each has a new shuffle."
      placeholder={String(DEFAULT_COMPARISON.repeats)}
      bind:value={draft.repeats}
    />
  </div>
  <LearnerList bind:draft />
</Group>
