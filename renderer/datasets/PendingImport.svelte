<!-- After a reload: the progress of the import that was under way, and the means to stop it. -->
<script lang="ts">
  import ActionStatus from '../components/ActionStatus.svelte';
  import Dialog from '../components/Dialog.svelte';
  import { Action } from '../state/action.svelte.ts';
  import { workspace } from '../state/workspace.svelte.ts';
  import { notices } from '../state/notices.svelte.ts';
  import { call } from '../state/workbench.ts';
  import { rememberAcrossReload, takePending } from './pending-import.ts';

  const pending = takePending();
  const importing = new Action<boolean>();

  async function follow({ task, name }: NonNullable<typeof pending>) {
    if (
      !(await importing.run(() => rememberAcrossReload({ task, name }, call('tasks.join', { task })), task))
    )
      return;
    await workspace.refresh.datasets();
    notices.show(`Imported “${name}”.`);
  }
  if (pending) void follow(pending);

  function close() {
    importing.cancel();
    importing.failure = null;
  }
</script>

{#if pending && (importing.busy || importing.failure)}
  <Dialog large title="Import {pending.name}" onclose={close} onsubmit={close}>
    <ActionStatus action={importing} label="Importing" />
    {#snippet footer()}
      <button class="button">{importing.busy ? 'Cancel' : 'Close'}</button>
    {/snippet}
  </Dialog>
{/if}
