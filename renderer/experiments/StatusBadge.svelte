<script lang="ts">
  import type { Status } from '../../app/studies/experiment.ts';

  const TONES: Record<Status, string> = {
    queued: '',
    running: 'tone-accent',
    paused: 'tone-warning',
    interrupted: 'tone-warning',
    finished: 'tone-good',
    cancelled: '',
    failed: 'tone-danger',
  };

  /** The fraction is shown while it runs. */
  let { status, fraction }: { status: Status; fraction?: number } = $props();
  const percent = $derived(
    status === 'running' && fraction !== undefined ? ` ${Math.floor(100 * fraction)}%` : '',
  );
</script>

<span class="badge {TONES[status]}">{status[0].toUpperCase() + status.slice(1)}{percent}</span>
