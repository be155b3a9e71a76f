<script lang="ts">
  import { SAMPLES } from '../../app/data/samples.ts';
  import { counted } from '../../app/data/wording.ts';
  import { experimentOn } from '../experiments/draft/next.svelte.ts';
  import { addSample } from '../state/files.ts';
  import SamplePicture from './SamplePicture.svelte';
</script>

<section class="stack" aria-labelledby="samples">
  <div>
    <h2 id="samples">Samples</h2>
    <p class="hint">These data sets are generated. Pick one to set up an experiment on it.</p>
  </div>
  <div class="columns">
    {#each SAMPLES as sample (sample.name)}
      <button class="tile" onclick={async () => experimentOn(await addSample(sample.name))}>
        <SamplePicture {sample} />
        <strong>{sample.title}</strong>
        <span class="hint">{sample.summary}</span>
        <span class="hint">{counted(sample.rows, 'row')}</span>
      </button>
    {/each}
  </div>
</section>

<style>
  section {
    --column: max(300px, 30%);
    margin-top: 8px;
  }
  button {
    grid-template: auto 1fr auto / auto 1fr;
    align-content: stretch;
    column-gap: var(--gap);
  }
  button > :global(svg) {
    grid-row: span 3;
  }
</style>
