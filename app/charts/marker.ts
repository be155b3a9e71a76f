import type { Series } from './figure.ts';

const RADII: Record<Series['kind'], number> = {
  line: 0,
  level: 0,
  'marked-line': 3.5,
  points: 5,
  dots: 2,
  rings: 4.5,
};

export const hasLine = ({ kind }: Series) => kind === 'line' || kind === 'marked-line' || kind === 'level';

/** 0 for a series without markers. */
export function markerRadius({ kind, twin }: Series): number {
  return RADII[kind === 'line' && twin ? 'marked-line' : kind];
}
