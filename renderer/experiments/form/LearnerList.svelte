<!-- The picked learners, or on request all of them by family, so that the form stays short however many there are. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { LearnerDefinition } from '../../../app/learners/kit/learner.ts';
  import { library } from '../../state/library.svelte.ts';
  import type { Draft } from '../draft.ts';
  import LearnerRow from './LearnerRow.svelte';

  let { draft = $bindable() }: { draft: Draft } = $props();

  const FAMILIES: Record<LearnerDefinition['family'], string> = {
    'second-order': 'Second order',
    projection: 'Bounded by projecting',
    removal: 'Bounded by removing or merging',
    unbounded: 'Unbounded',
    svm: 'Support vector machines',
  };

  let showsAll = $state(false);
  /** A learner that is unticked stays in sight, so that the row does not vanish under the pointer. */
  let kept = $state(untrack(() => draft.picked));
  const listed = $derived(
    library.learners.filter(({ name }) => kept.includes(name) || draft.picked.includes(name)),
  );

  function toggle() {
    showsAll = !showsAll;
    kept = draft.picked;
  }
</script>

{#snippet rows(learners: readonly LearnerDefinition[])}
  {#each learners as learner (learner.name)}<LearnerRow {learner} bind:draft />{/each}
{/snippet}

{#if !showsAll}<ul aria-label="Picked learners">{@render rows(listed)}</ul>{/if}
<div>
  <button type="button" class="button" aria-expanded={showsAll} onclick={toggle}>
    {showsAll ? 'Show only the picked ones' : `Pick from all ${library.learners.length} learners`}
  </button>
</div>
{#if showsAll}
  {#each Object.entries(FAMILIES) as [family, title] (family)}
    <div>
      <p class="hint" id="family-{family}">{title}</p>
      <ul aria-labelledby="family-{family}">
        {@render rows(library.learners.filter((learner) => learner.family === family))}
      </ul>
    </div>
  {/each}
{/if}
