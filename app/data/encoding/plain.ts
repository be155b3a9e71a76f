import type { Encoding } from './schema.ts';

/** For feature vectors that are used as they are given. */
export function plainEncoding(classes: string[]): Encoding {
  return { classes, label: null, hasHeader: false, scale: 'none', features: 0, columns: [] };
}
