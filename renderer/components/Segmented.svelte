<!-- A few choices, all in view. They are radio buttons, so the arrow keys work. -->
<script lang="ts" generics="Value">
  interface Props {
    label: string;
    value: Value;
    options: readonly (readonly [value: Value, title: string])[];
  }
  let { label, value = $bindable(), options }: Props = $props();
  const name = $props.id();
</script>

<div class="wrap" role="radiogroup" aria-label={label}>
  {#each options as [option, title] (title)}
    <label>
      <input type="radio" {name} checked={option === value} onchange={() => (value = option)} />
      {title}
    </label>
  {/each}
</div>

<style>
  div {
    padding: 2px;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  label {
    position: relative;
    flex: auto;
    padding: var(--segment-padding, 2px 8px);
    border-radius: 4px;
    color: var(--muted);
    font-size: var(--small);
    text-align: center;
    white-space: nowrap;
  }
  label:has(:checked) {
    background: light-dark(var(--surface), var(--line-strong));
    box-shadow: 0 1px 2px #0003;
    color: var(--text);
  }
  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    border-radius: inherit;
    appearance: none;
    cursor: pointer;
  }
</style>
