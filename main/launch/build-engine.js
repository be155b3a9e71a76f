// Compiles app/engine/simd/ and writes it, with the types of its exports, as a module that any bundle can inline.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';

const engine = path.resolve(import.meta.dirname, '../../app/engine');
const sources = path.join(engine, 'simd');

async function compile() {
  /** @type {Uint8Array | undefined} */
  let binary;
  const flags =
    '-O3 --converge --noAssert --runtime stub --enable simd,threads --disableWarning 112 --outFile simd.wasm';
  const memory = '--importMemory --sharedMemory --noExportMemory --initialMemory 1 --maximumMemory 65536';
  const { error, stderr } = await asc.main(
    ['index.ts', '--baseDir', sources, ...`${flags} ${memory}`.split(' ')],
    {
      writeFile: (_name, contents) => {
        if (typeof contents !== 'string') binary = contents;
      },
      transforms: [inlineEverything],
    },
  );
  if (error || !binary) throw new Error(`The engine does not compile.\n${stderr.toString()}`);
  return binary;
}

/** Does what `@inline` on every helper would, which no TypeScript linter can parse. */
const inlineEverything = /** @type {import('assemblyscript/asc').Transform} */ ({
  afterCompile(module) {
    binaryen.setAlwaysInlineMaxSize(400);
    module.runPasses(['inlining-optimizing']);
  },
});

/** @param {WebAssembly.Module} module */
function declareExports(module) {
  const text = readdirSync(sources)
    .map((file) => readFileSync(path.join(sources, file), 'utf8'))
    .join('\n');
  return WebAssembly.Module.exports(module).map(({ name }) => {
    const signature = new RegExp(`export function (${name}\\([^)]*\\): \\w+)`).exec(text)?.[1];
    if (!signature) throw new Error(`The engine's export ${name} is not a plain function.`);
    return `  ${signature.replace(/\s+/g, ' ').replace(/: (?!void)\w+/g, ': number')};`;
  });
}

const binary = await compile();
writeFileSync(
  path.join(engine, 'simd.generated.ts'),
  [
    '// Built from simd/ by main/launch/build-engine.js.',
    'export interface Simd {',
    ...declareExports(new WebAssembly.Module(new Uint8Array(binary))),
    '}',
    `export const binary = '${Buffer.from(binary).toString('base64')}';\n`,
  ].join('\n'),
);
