import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { z } from 'zod';

export const launchSchema = z.object({
  workspace: z.string().nullable(),
  files: z.array(z.string()),
  plugins: z.array(z.string()),
});
export type Launch = z.infer<typeof launchSchema>;

/** Where packaging leaves a file that cannot be read from inside the archive. It takes a path or a URL. */
export const unpacked = (file: string) => file.replace(/([\\/]app\.asar)(?=[\\/])/, '$1.unpacked');

/** Linux desktops hand files over as URLs. */
const toPath = (argument: string) =>
  argument.startsWith('file://') ? fileURLToPath(argument) : path.resolve(argument);

/** What this process was asked to open. Other options are Chromium's. */
export function readLaunch(): Launch {
  const { values, positionals } = parseArgs({
    args: process.argv.slice(1),
    options: { workspace: { type: 'string' }, plugin: { type: 'string', multiple: true } },
    strict: false,
  });
  return {
    workspace: typeof values.workspace === 'string' ? path.resolve(values.workspace) : null,
    plugins: [values.plugin ?? []]
      .flat()
      .flatMap((file) => (typeof file === 'string' ? path.resolve(file) : [])),
    // Until the app is packaged, the first one is the app itself.
    files: positionals.slice(process.defaultApp ? 1 : 0).map(toPath),
  };
}
