// Any text as ASCII that pdflatex sets without further packages, and the room that it takes.
import anyAscii from 'any-ascii';
import { oneLine } from '../core/format.ts';
import { sum } from '../core/statistics.ts';

/** Reads "a first b second" as { a: first, b: second }. */
function symbolTable(pairs: string, toCode = (name: string) => name): Record<string, string> {
  return Object.fromEntries(
    [...pairs.matchAll(/(\S) (\S+)/gu)].map(([, symbol, name]) => [symbol, toCode(name)]),
  );
}

const SYMBOLS: Record<string, string> = {
  ...symbolTable(
    `α alpha β beta γ gamma δ delta ε varepsilon ϵ epsilon ζ zeta η eta θ theta ι iota κ kappa λ lambda μ mu µ mu ν nu
    ξ xi π pi ρ rho σ sigma ς varsigma τ tau υ upsilon φ varphi ϕ phi χ chi ψ psi ω omega Γ Gamma Δ Delta Θ Theta
    Λ Lambda Ξ Xi Π Pi Σ Sigma Υ Upsilon Φ Phi Ψ Psi Ω Omega ± pm ≥ geq ≤ leq ≠ neq ≈ approx × times ÷ div · cdot
    → rightarrow ← leftarrow ∞ infty √ surd ∈ in ℓ ell † dagger $ $`,
    (name) => `$\\${name}$`,
  ),
  ...symbolTable(
    String.raw`\ textbackslash ~ textasciitilde ^ textasciicircum < textless > textgreater | textbar … dots
    ß ss æ ae Æ AE œ oe Œ OE ø o Ø O ł l Ł L ı i`,
    (name) => `\\${name}{}`,
  ),
  ...symbolTable(
    String.raw`& \& % \% # \# _ \_ { \{ } \} [ {[} ] {]} * {*} " '' – -- — --- − $-$ ° $^\circ$ ² $^2$ ³ $^3$`,
  ),
  '`': '{`}',
};

/** LaTeX's accent commands, by their combining marks. */
const ACCENTS = symbolTable(
  '\u0300 ` \u0301 \' \u0302 ^ \u0303 ~ \u0304 = \u0306 u \u0307 . \u0308 " \u030a r \u030b H \u030c v \u0327 c',
);

/** Upper bounds for Computer Modern at 8 and 9 points, in ems. Any other letter or symbol may be as wide as WIDEST. */
const WIDTHS: [letters: RegExp, ems: number][] = [
  [/[il.,:;!'[\]]/, 0.3],
  [/[ fjI-]/, 0.39],
  [/[rst()]/, 0.42],
  [/[\dacegoz/_?–]/, 0.532],
  [/[bdhknpquvxyJS]/, 0.6],
  [/[wA-LN-VX-Z±]/, 0.84],
  [/[m%+=<>]/, 0.89],
];
const WIDEST = 1.25;
const BOLD = 1.17;

/** A word with more letters may be broken anywhere. */
const LONGEST_WORD = 20;

function codeOf(letter: string): string | undefined {
  if (letter in SYMBOLS) return SYMBOLS[letter];
  if (/[ -~]/.test(letter)) return letter;
  const [, base, mark] = /^([a-zA-Z])(.)$/u.exec(letter.normalize('NFD')) ?? [];
  return mark in ACCENTS ? `\\${ACCENTS[mark]}{${base === 'i' ? '\\i' : base}}` : undefined;
}

/** On one line, with the letters that LaTeX's own fonts lack spelled in Latin ones. */
export function typesettable(text: string): string {
  return [...oneLine(text).normalize()]
    .map((letter) => (codeOf(letter) ? letter : anyAscii(letter)))
    .join('');
}

export function escapeLatex(text: string): string {
  const signed = typesettable(text)
    .replace(/(?<=^| )-(?=\d)/g, '−')
    .replace(/-(?=-)/g, '-\0');
  return [...signed].map((letter) => codeOf(letter) ?? '{}').join('');
}

export function escapeParagraph(text: string): string {
  const breakable = (word: string) => (word.length > LONGEST_WORD ? [...word] : [word]);
  return typesettable(text)
    .split(' ')
    .map((word) => breakable(word).map(escapeLatex).join('\\hspace{0pt}'))
    .join(' ');
}

/** Of typesettable text. It errs on the wide side. */
export function emsOf(text: string, isBold = false): number {
  const ems = [...text.normalize('NFD').replace(/\p{M}/gu, '')].map(
    (letter) => WIDTHS.find(([letters]) => letters.test(letter))?.[1] ?? WIDEST,
  );
  return sum(ems) * (isBold ? BOLD : 1);
}
