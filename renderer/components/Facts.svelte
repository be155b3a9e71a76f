<!-- A row of named figures. -->
<script lang="ts">
  /** A fact whose value is null is left out. */
  let { facts }: { facts: Record<string, string | null> } = $props();
</script>

<dl class="wrap">
  {#each Object.entries(facts) as [name, value] (name)}
    {#if value !== null}
      <div>
        <dt class="hint">{name}</dt>
        <dd class="clipped" title={value}>{value}</dd>
      </div>
    {/if}
  {/each}
</dl>

<style>
  dl {
    gap: 8px 28px;
  }
  div {
    max-width: min(100%, 320px);
  }
  dd {
    font-size: 15px;
    font-variant-numeric: tabular-nums;
    font-weight: 600;
  }
</style>
