// The fonts of exported charts.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { GlobalFonts } from '@napi-rs/canvas';

/** They have the same widths, so an SVG keeps its layout wherever it is opened. */
export const TEXT_FONTS = ['Arial', 'Helvetica', 'Liberation Sans'];
const BUNDLED_SCRIPTS = ['latin', 'latin-ext', 'greek', 'cyrillic'];
/** Fonts for the letters that the text fonts lack. */
const SPARE_FONTS =
  /^(DejaVu Sans|Noto Sans( CJK SC)?|Segoe UI|Microsoft YaHei|Malgun Gothic|PingFang SC|Arial Unicode MS)$/;

/** Each file is a family of its own, since the canvas uses only the last one that was registered under a name. */
function bundledFamily(script: string, weight: number): string {
  const family = `arimo-${script}-${weight}-normal`;
  if (!GlobalFonts.has(family)) {
    const file = createRequire(import.meta.url).resolve(`@fontsource/arimo/files/${family}.woff2`);
    GlobalFonts.register(readFileSync(file), family);
  }
  return family;
}

export function fontFamilies(weight: 400 | 700): string {
  const installed = TEXT_FONTS.filter((family) => GlobalFonts.has(family));
  const text = installed.length ? installed : BUNDLED_SCRIPTS.map((script) => bundledFamily(script, weight));
  const spare = GlobalFonts.families.map(({ family }) => family).filter((family) => SPARE_FONTS.test(family));
  return [...text, ...spare].map((name) => `"${name}"`).join(', ');
}
