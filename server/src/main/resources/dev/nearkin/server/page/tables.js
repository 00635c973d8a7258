// Tables, and lists whose filter and page live in the address.

import { button, count, fill, h, notify } from './dom.js';
import { field, form } from './forms.js';
import { address, keepInAddress } from './place.js';

/** Each column is [title, cell of a row, classes]. On a phone, a cell stands under its own title. */
export function table(columns, rows, whenEmpty) {
  if (rows.length === 0) return h('p.empty', whenEmpty);
  return h('div.scroll', h('table',
    h('thead', h('tr', columns.map(([title, , style = '']) => h(`th.${style}`, title)))),
    h('tbody', rows.map((row) => h('tr',
      columns.map(([title, cell, style = '']) => h(`td.${style}`, { 'data-title': title }, cell(row))))))));
}

/** A table whose rows after the first few are folded away. */
export function shortTable(columns, rows, most, whenEmpty) {
  return [
    table(columns, rows.slice(0, most), whenEmpty),
    rows.length > most && h('details', h('summary', `${rows.length - most} more`), table(columns, rows.slice(most))),
  ];
}

export function pager({ total, offset, limit }, goTo) {
  if (total <= limit && offset === 0) return null;
  const last = Math.max(0, Math.ceil(total / limit) - 1) * limit;
  const step = (label, to, disabled) => button('', { disabled, name: label }, label, () => goTo(to));
  const pages = last / limit + 1;
  const number = h('input', { type: 'number', min: 1, max: pages, value: Math.floor(offset / limit) + 1, 'aria-label': 'Page' });
  number.onchange = async () => number.value && number.reportValidity()
    && Promise.resolve(goTo((number.value - 1) * limit)).catch(({ message }) => notify(message, 'bad'));
  return h('div.row.spread.pager',
    h('span.soft', `${count(Math.min(total, offset + 1))}–${count(Math.min(total, offset + limit))} of ${count(total)}`),
    h('div.row',
      step('First', 0, offset === 0),
      step('Previous', Math.max(0, offset - limit), offset === 0),
      pages > 2 && h('span.row.soft.optional', number, `of ${count(pages)}`),
      step('Next', offset + limit, offset >= last),
      step('Last', last, offset >= last)));
}

/**
 * A table that fetches its own pages, by `fetchPage({ offset, ...filters })`. The address keeps
 * both under `name`. With a placeholder in `search`, it has the filter `q`, and those of `controls`.
 */
export async function pagedTable(name, fetchPage, columns, whenEmpty, { search, controls = [] } = {}) {
  const { view, values } = address();
  const rows = h('div.stack');
  const filters = search && form('row', () => show(0),
    field('Search', h('input', { name: 'q', type: 'search', placeholder: search }), 'grow'), controls);
  const fields = filters ? [...filters.elements].filter((control) => control.name) : [];
  let asked = 0;
  const show = async (offset) => {
    const turn = ++asked;
    const chosen = Object.fromEntries(fields.map((control) => [control.name, control.value || null]));
    const page = await fetchPage({ ...chosen, offset });
    if (turn !== asked) return;
    if (page.items.length === 0 && offset > 0) return show(0);
    const pressed = rows.contains(document.activeElement) && document.activeElement.name;
    fill(rows, table(columns, page.items, Object.values(chosen).some(Boolean) ? 'Nothing fits.' : whenEmpty), pager(page, show));
    if (pressed) rows.querySelector(`[name=${pressed}]`)?.focus();
    if (rows.isConnected && address().view === view) {
      keepInAddress(Object.fromEntries(Object.entries({ ...chosen, offset }).map(([key, value]) => [`${name}_${key}`, value])));
    }
  };
  for (const control of fields) {
    control.value = values[`${name}_${control.name}`] ?? '';
    // The address may name a choice that is no longer offered.
    if (control.selectedIndex < 0) control.selectedIndex = 0;
  }
  if (filters) filters.onchange = () => filters.requestSubmit();
  await show(Number(values[`${name}_offset`]) || 0);
  return h('div.stack', { id: name }, filters, rows);
}
