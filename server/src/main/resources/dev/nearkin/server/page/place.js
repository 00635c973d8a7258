// Remembers where the person was, so that coming back to an address finds it as it was left.

import { link, session } from './api.js';

const places = new Map();
const addresses = new Map();

const controls = () => [...document.querySelectorAll('main :is(a, button, input, select, textarea)')];

/** The view that the address names, and its values. */
export function address() {
  const [, view = '', query = ''] = location.hash.match(/^#\/(\w*)\??(.*)$/) ?? [];
  return { view, values: Object.fromEntries(new URLSearchParams(query)) };
}

/** Writes a filter or a page into the address, without drawing anew or adding to the history. */
export function keepInAddress(changes) {
  const { view, values } = address();
  const kept = Object.entries({ ...values, ...changes }).filter(([, value]) => value);
  history.replaceState(null, '', link(view, Object.fromEntries(kept)));
  noteAddress();
}

export const noteAddress = () => addresses.set(`${address().view} ${session.domain}`, location.hash);

/** The address at which a view was last open in this domain, with its filters and page. */
export const lastAddress = (view, otherwise) => addresses.get(`${view} ${session.domain}`) ?? link(view, otherwise);

export const leavePlace = (url) => places.set(url, { top: scrollY, focus: controls().indexOf(document.activeElement) });

/** `filter` names the control whose change has led here. It keeps the focus. */
export function restorePlace(filter) {
  const place = places.get(location.href);
  const main = document.querySelector('main');
  const focused = controls().find((control) => filter && control.name === filter)
    ?? controls()[place?.focus] ?? main.querySelector('[autofocus]') ?? main;
  focused.focus({ preventScroll: true });
  scrollTo(0, place?.top ?? 0);
}
