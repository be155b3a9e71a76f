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

  /** The fraction is shown while it runs. A shortfall is what finished work lacks. */
  let { status, fraction, shortfall }: { status: Status; fraction?: number; shortfall?: string } = $props();
  const title = $derived(status[0].toUpperCase() + status.slice(1) + (shortfall ? `, but ${shortfall}` : ''));
  const percent = $derived(
    status === 'running' && fraction !== undefined ? ` ${Math.floor(100 * fraction)}%` : '',
  );
</script>

<span class="badge {shortfall ? 'tone-warning' : TONES[status]}">{title}{percent}</span>
