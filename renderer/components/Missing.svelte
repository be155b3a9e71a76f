<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import { href, type Section } from '../state/route.svelte.ts';
  import Empty from './Empty.svelte';
  import Page from './Page.svelte';

  let { section, text }: { section: Section; text: string } = $props();
</script>

<Page title="Not found">
  <Empty icon={Search} title="There is nothing to show here" {text}>
    <a class="button" href={href(section)}>Show all {section}</a>
  </Empty>
</Page>
