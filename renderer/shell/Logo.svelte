<script lang="ts">
  import logo from './logo.svg?no-inline';

  let { size }: { size: number } = $props();
</script>

<img src={logo} alt="" width={size} height={size} />
