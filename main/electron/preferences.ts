// What the desktop remembers between launches. None of it is worth an error if it is lost.
import { readFileSync, writeFileSync } from 'node:fs';
import { z } from 'zod';
import { ignoreErrors } from '../temporary.ts';

const preferencesSchema = z.object({
  /** The latest first. */
  recentFiles: z.array(z.string()).catch([]),
  openFolder: z.string().nullable().catch(null),
  saveFolder: z.string().nullable().catch(null),
});
type Values = z.infer<typeof preferencesSchema>;

export class Preferences {
  values: Values;
  private readonly file: string;

  constructor(file: string) {
    this.file = file;
    try {
      this.values = preferencesSchema.parse(JSON.parse(readFileSync(file, 'utf8')));
    } catch {
      this.values = preferencesSchema.parse({});
    }
  }

  remember(change: Partial<Values>): void {
    this.values = { ...this.values, ...change };
    ignoreErrors(() => writeFileSync(this.file, JSON.stringify(this.values)));
  }
}
