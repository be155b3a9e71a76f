<script lang="ts">
  import type { Figure } from '../../app/charts/figure.ts';
  import { FONT_SIZE } from '../../app/charts/lettering.ts';
  import { layOutRanks } from '../../app/charts/rank-diagram.ts';
  import { theme } from '../state/theme.ts';

  let { figure }: { figure: Figure } = $props();
  let width = $state(0);

  const ranks = $derived(
    figure.series.map(({ label, x: [rank] }) => `${label} ${rank.toFixed(2)}`).join(', '),
  );

  function draw(canvas: HTMLCanvasElement) {
    const pen = canvas.getContext('2d');
    if (!pen || !width) return;
    const font = `${FONT_SIZE}px ${getComputedStyle(canvas).fontFamily}`;
    pen.font = font;
    const { height, draw } = layOutRanks(pen, figure, width, theme());
    // A new size resets the pen.
    [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    pen.font = font;
    pen.scale(devicePixelRatio, devicePixelRatio);
    draw();
  }
</script>

<div role="img" aria-label="{figure.title}: {ranks}." bind:clientWidth={width}>
  <canvas {@attach draw}></canvas>
</div>

<style>
  canvas {
    display: block;
    width: 100%;
  }
</style>
