<script lang="ts">
  import { InputError } from '../../app/core/errors.ts';
  import { receiveFile } from '../state/files.ts';
  import { openFile } from './open-file.ts';

  /** Entering a child comes before leaving its parent, so this is 0 only outside the window. */
  let depth = $state(0);

  const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files') ?? false;

  async function ondrop(event: DragEvent) {
    depth = 0;
    if (!carriesFiles(event)) return;
    event.preventDefault();
    const [file, ...others] = event.dataTransfer?.files ?? [];
    if (others.length) throw new InputError('Drop one file at a time.');
    if (file) await openFile(await receiveFile(file));
  }
</script>

<svelte:window
  ondragenter={(event) => carriesFiles(event) && depth++}
  ondragleave={() => (depth = Math.max(0, depth - 1))}
  ondragover={(event) => carriesFiles(event) && event.preventDefault()}
  {ondrop}
/>

{#if depth}<div>Drop a data file or a model</div>{/if}

<style>
  div {
    position: fixed;
    inset: 10px;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: 14px;
    background: color-mix(in srgb, var(--accent-soft) 92%, transparent);
    color: var(--accent);
    font-size: var(--title);
    font-weight: 600;
    pointer-events: none;
  }
</style>
