<script lang="ts">
  let { label, value = $bindable() }: { label: string; value: string } = $props();

  // The text belongs to this entry of the history: Back finds it again, and a fresh visit starts without it.
  value = history.state?.search ?? '';

  function remember(search: string) {
    value = search;
    history.replaceState({ search }, '');
  }
</script>

<input type="search" aria-label={label} placeholder={label} bind:value={() => value, remember} />

<style>
  input {
    width: 260px;
  }
</style>
