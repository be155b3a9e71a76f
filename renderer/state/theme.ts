import { MediaQuery } from 'svelte/reactivity';

const dark = new MediaQuery('prefers-color-scheme: dark');

export const theme = () => (dark.current ? 'dark' : 'light');
