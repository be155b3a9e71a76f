<!-- A series as its chart draws it. -->
<script lang="ts">
  import type { Series } from '../../app/charts/figure.ts';
  import { hasLine, screenLook } from '../../app/charts/marker.ts';
  import { theme } from '../state/theme.ts';

  const MARKERS: Record<string, string> = {
    circle: 'M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0',
    rect: 'M-3-3h6v6h-6z',
    triangle: 'M0-4l4 7h-8z',
    rectRot: 'M0-4l4 4-4 4-4-4z',
    crossRot: 'M-3-3l6 6m0-6l-6 6',
  };

  let { series }: { series: Series } = $props();
  const { color, dash, marker, radius, fill } = $derived(screenLook(series, theme()));
  const reach = $derived(hasLine(series) ? 10 : 5);
</script>

<svg width={2 * reach} height="10" viewBox="{-reach} -5 {2 * reach} 10" stroke={color} aria-hidden="true">
  {#if hasLine(series)}
    <path d="M-10 0h20" stroke-width="2.5" stroke-dasharray={dash.join(' ')} />
  {/if}
  {#if radius}
    <path d={MARKERS[marker]} {fill} stroke-width="1.25" />
  {/if}
</svg>
