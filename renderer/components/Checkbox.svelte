<script lang="ts">
  let { label, help, checked = $bindable() }: { label: string; help?: string; checked: boolean } = $props();
  const id = $props.id();
</script>

<div class="row wrap">
  <label class="row"><input type="checkbox" aria-describedby={id} bind:checked />{label}</label>
  <p {id} class="hint">{help}</p>
</div>

<style>
  div {
    row-gap: 0;
  }
</style>
