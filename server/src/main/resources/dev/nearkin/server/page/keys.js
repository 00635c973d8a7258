// Keyboard shortcuts. They rest while a field or a dialog has the keys.

/** `actions` has a function for each key. Those of a view hold until it is left, and come before the page's. */
export function onKeys(actions, signal) {
  addEventListener('keydown', (event) => {
    const typing = event.target.matches('input:not([type=checkbox]), select, textarea') || document.querySelector('dialog');
    const action = actions[event.key.toLowerCase()];
    if (!action || typing || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action(event);
  }, { signal, capture: Boolean(signal) });
}

/** Lets each of these keys press the control that has it as `data-key`. Holding one down presses once. */
export function pressByKey(keys, signal) {
  const press = (key) => (event) => event.repeat || document.querySelector(`main [data-key="${key}"]`)?.click();
  onKeys(Object.fromEntries([...keys].map((key) => [key, press(key)])), signal);
}

/** Moves the focus to the next or previous row of the view's lists. Enter then opens it. */
export function stepRows(step) {
  const rows = [...document.querySelectorAll('main tbody tr, main .tree li > div')]
    .filter((row) => row.querySelector('a') && row.checkVisibility());
  const at = rows.findIndex((row) => row.contains(document.activeElement));
  const row = rows[at < 0 ? 0 : at + step];
  (row?.querySelector('td a.open') ?? row?.querySelector('a'))?.focus();
}
