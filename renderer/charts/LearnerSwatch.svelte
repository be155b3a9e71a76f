<script lang="ts">
  import { learnerStyle } from '../../app/charts/palette.ts';
  import Swatch from './Swatch.svelte';

  let { name }: { name: string } = $props();
</script>

<Swatch series={{ label: name, style: learnerStyle(name), kind: 'line', x: [], y: [] }} />
