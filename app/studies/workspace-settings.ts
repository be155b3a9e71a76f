// What a workspace remembers for all its experiments.
import { z } from 'zod';

/** WebAssembly addresses 4 GiB. */
export const MOST_MEMORY_MIB = 4096;

export const settingsSchema = z.strictObject({
  memoryLimitMiB: z
    .number(
      `The memory limit must be above 0 and at most ${MOST_MEMORY_MIB} MiB, which is all that a run can address.`,
    )
    .positive()
    .max(MOST_MEMORY_MIB),
});
export type Settings = z.infer<typeof settingsSchema>;
export const DEFAULT_SETTINGS: Settings = { memoryLimitMiB: 2048 };
