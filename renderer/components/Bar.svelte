<script lang="ts">
  /** A fraction of null is work of unknown length. */
  let { label, fraction }: { label: string; fraction: number | null } = $props();
</script>

<div
  role="progressbar"
  aria-label={label}
  aria-valuenow={fraction === null ? undefined : Math.round(100 * fraction)}
>
  <span class={{ endless: fraction === null }} style:scale="{fraction ?? 0.3} 1"></span>
</div>

<style>
  div {
    flex: 1;
    min-width: 40px;
    height: 4px;
    overflow: hidden;
    border-radius: 2px;
    background: var(--line);
  }
  span {
    display: block;
    height: 100%;
    background: var(--accent);
    transform-origin: left;
  }
  .endless {
    animation: sweep 1.2s linear infinite;
  }
  @keyframes sweep {
    from {
      translate: -30%;
    }
    to {
      translate: 100%;
    }
  }
</style>
