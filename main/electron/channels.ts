/** Every IPC channel. Main answers all but `event`, on which it speaks first. */
export const CHANNELS = {
  call: 'budgetron:call',
  adoptFile: 'budgetron:adopt-file',
  saveFile: 'budgetron:save-file',
  listen: 'budgetron:listen',
  event: 'budgetron:event',
} as const;
