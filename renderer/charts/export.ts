import type { Figure, ImageFormat } from '../../app/charts/figure.ts';
import type { MenuItem } from '../components/Menu.svelte';
import { save } from '../state/files.ts';
import { call } from '../state/workbench.ts';

const FORMATS: [title: string, format: ImageFormat, scale: number][] = [
  ['PDF (vector)', 'pdf', 1],
  ['SVG (vector)', 'svg', 1],
  ['PNG at 1×', 'png', 1],
  ['PNG at 2×', 'png', 2],
  ['PNG at 4×', 'png', 4],
];

export const imageExports = (figures: () => Figure[]): MenuItem[] =>
  FORMATS.map(([title, format, scale]) => ({
    title,
    choose: async () => save(await call('charts.export', { figures: figures(), format, scale })),
  }));
