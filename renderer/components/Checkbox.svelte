<script lang="ts">
  let { label, help, checked = $bindable() }: { label: string; help: string; checked: boolean } = $props();
  const id = $props.id();
</script>

<div>
  <label class="row"><input type="checkbox" aria-describedby={id} bind:checked />{label}</label>
  <p {id} class="hint">{help}</p>
</div>

<style>
  label {
    font-weight: 600;
  }
  p {
    padding-left: 23px;
  }
</style>
