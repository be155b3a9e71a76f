// Where the user is, kept in the address's hash so that reload and Back work: #/section/item/tab.

export type Section = 'datasets' | 'experiments' | 'models' | 'settings';

let hash = $state(location.hash);
addEventListener('hashchange', () => (hash = location.hash));

const parts = $derived(hash.split('/').slice(1));

export const route = {
  get section(): string {
    return parts[0] || 'experiments';
  },
  get item(): string | undefined {
    return parts[1];
  },
  get tab(): string | undefined {
    return parts[2];
  },
};

export const href = (section: Section, ...rest: (string | number)[]) => ['#', section, ...rest].join('/');

export function go(...place: Parameters<typeof href>): void {
  location.hash = hash = href(...place);
}
