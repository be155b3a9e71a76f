<!-- A bar for a share from 0 to 1 or, from the centre, from −1 to 1. It has the accent if it speaks for the prediction. -->
<script lang="ts">
  let { share, isCentred, isFor }: { share: number; isCentred: boolean; isFor: boolean } = $props();
</script>

<span><i class={{ isCentred, isFor }} style:scale="{share} 1"></i></span>

<style>
  span {
    display: block;
    min-width: 100px;
    border-radius: 2px;
    background: var(--sunken);
  }
  i {
    display: block;
    height: 8px;
    background: var(--muted);
    transform-origin: left;
  }
  .isCentred {
    margin-left: 50%;
  }
  .isFor {
    background: var(--accent);
  }
</style>
