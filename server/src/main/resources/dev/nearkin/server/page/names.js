// How documents and levels are named and linked, the same in every view.

import { link, pairOf } from './api.js';
import { h, name, plural } from './dom.js';

export const LEVELS = {
  exact: 'The same bytes',
  text: 'The same text, but for white space',
  near: 'Nearly the same words',
  concept: 'The same matter, in other words',
};

export const isSame = (a, b) => a.id === b.id && a.version === b.version;

export const compareLink = (a, b, text = 'Compare', more = {}) =>
  h('a.open', { href: link('compare', { ...pairOf(a, b), ...more }) }, text);

export const insideLink = (inner, container, text) => h('a.open', { href: link('inside', pairOf(inner, container)) }, text);

export const documentLink = (document) =>
  h('a', { href: link('document', { id: document.id, version: document.version }) }, name(document));

/** A row's document, with its title or opening words beneath. */
export const captioned = ({ document, caption }, ...badges) =>
  [documentLink(document), badges.filter(Boolean).map((each) => [' ', each]), h('div.excerpt', { dir: 'auto' }, caption)];

/** What to add when a change has undone removals. */
export const restoredNote = (restored) =>
  (restored > 0 ? ` That brought back ${plural(restored, 'removed document')}.` : '');
