<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import type { Figure, ImageFormat } from '../../app/charts/figure.ts';
  import Menu from '../components/Menu.svelte';
  import { save } from '../state/files.ts';
  import { call } from '../state/workbench.ts';
  import PrintDialog from './PrintDialog.svelte';

  /** With a position, it exports that one of the group's charts. */
  let { figures, position }: { figures: Figure[]; position?: number } = $props();

  const FORMATS: [title: string, format: ImageFormat, scale: number][] = [
    ['PDF (vector)', 'pdf', 1],
    ['SVG (vector)', 'svg', 1],
    ['PNG at 1×', 'png', 1],
    ['PNG at 2×', 'png', 2],
    ['PNG at 4×', 'png', 4],
  ];
  const LABELS = ['Export chart', 'Export both charts'];

  const picked = $derived(position === undefined ? [...figures.keys()] : [position]);
  /** As they were when the dialog opened, so that the preview of a running experiment is what gets saved. */
  let printing = $state.raw<Figure[]>();

  const items = [
    { title: 'For print…', choose: () => (printing = figures) },
    ...FORMATS.map(([title, format, scale]) => ({
      title,
      choose: async () =>
        save(await call('charts.export', { figures: picked.map((i) => figures[i]), format, scale })),
    })),
  ];
</script>

<Menu quiet icon={Download} label={LABELS[picked.length - 1] ?? 'Export all charts'} {items} />
{#if printing}<PrintDialog figures={printing} {picked} onclose={() => (printing = undefined)} />{/if}
