<script lang="ts">
  interface Props {
    axis: 'x' | 'y';
    log?: boolean;
    onclick: () => void;
  }
  let { axis, log = false, onclick }: Props = $props();
</script>

<button class="button quiet" aria-pressed={log} title="Logarithmic {axis} axis" {onclick}>log {axis}</button>
