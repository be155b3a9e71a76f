const openDialog = () => document.querySelector('dialog[open]');

/** When the first click of a double click opens or closes a dialog, the second must not land on what is there now. */
export function guardDoubleClicks(): void {
  let atFirstClick = openDialog();
  const guard = (event: MouseEvent) => {
    if (event.type === 'mousedown' && event.detail === 1) atFirstClick = openDialog();
    if (event.detail < 2 || openDialog() === atFirstClick) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of ['mousedown', 'click', 'dblclick'] as const)
    addEventListener(type, guard, { capture: true });
}
