<!-- A tab that works on one file, which is chosen or dropped. -->
<script lang="ts">
  import FileUp from '@lucide/svelte/icons/file-up';
  import { type Snippet, untrack } from 'svelte';
  import type { PickedFile } from '../../app/contract.ts';
  import Empty from '../components/Empty.svelte';
  import { pickDataFile, releaseFile } from '../state/files.ts';
  import { takeDrops } from './drops.svelte.ts';

  interface Props {
    tab: string;
    title: string;
    text: string;
    children: Snippet<[file: PickedFile, chooseAnother: () => void]>;
  }
  let { tab, title, text, children }: Props = $props();

  let file = $state.raw<PickedFile>();

  async function choose() {
    file = (await pickDataFile()) ?? file;
  }

  untrack(() => takeDrops(tab, (dropped) => (file = dropped)));

  $effect(() => {
    const shown = file;
    return () => shown && releaseFile(shown);
  });
</script>

{#if file}
  {#key file}{@render children(file, choose)}{/key}
{:else}
  <Empty icon={FileUp} {title} {text}>
    <button class="button primary" onclick={choose}>Choose a file…</button>
  </Empty>
{/if}
