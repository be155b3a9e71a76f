<script lang="ts">
  let { label, value = $bindable() }: { label: string; value: string } = $props();
</script>

<input type="search" aria-label={label} placeholder={label} bind:value />

<style>
  input {
    width: 260px;
  }
</style>
