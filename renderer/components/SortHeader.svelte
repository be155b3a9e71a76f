<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';

  interface Props {
    title: string;
    numeric?: boolean;
    direction: 'ascending' | 'descending' | undefined;
    onclick: () => void;
  }
  let { title, numeric = false, direction, onclick }: Props = $props();
</script>

<th scope="col" class={{ numeric }} aria-sort={direction}>
  <button type="button" {onclick}>
    <span class="clipped">{title}</span>
    {#if direction === 'ascending'}<ArrowUp />{:else if direction}<ArrowDown />{/if}
  </button>
</th>

<style>
  button {
    display: inline-flex;
    gap: 2px;
    align-items: center;
    max-width: 200px;
    vertical-align: top;
  }
  button:hover,
  [aria-sort] button {
    color: var(--text);
  }
</style>
