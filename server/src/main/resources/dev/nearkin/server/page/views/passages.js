// Documents inside others, and repeated passages to pick for ignoring.

import { EVERY_DOMAIN, get, link, may, needs, post } from '../api.js';
import { badge, banner, button, card, count, h, heading, meter, name, plural } from '../dom.js';
import { runJob } from '../jobs.js';
import { captioned, documentLink, insideLink } from '../names.js';
import { pagedTable, shortTable } from '../tables.js';
import { longText } from '../text.js';

const PAGE = 10;
const OPENING = 300;

export default async function passages(values, { redraw }) {
  const [{ built, notice, truncated }, ignored] = await Promise.all([
    get('/passages/repeated', { limit: 1 }),
    may('manage', EVERY_DOMAIN) ? get('/passages/ignored') : { in_force: [], next: [] },
  ]);
  const toggle = (text) => {
    const chosen = ignored.next.includes(text);
    const change = () => post('/passages/ignored', { [chosen ? 'remove' : 'add']: [text] }).then(redraw);
    return button(chosen ? 'primary.ignore' : 'ignore', { 'aria-pressed': chosen, ...needs('manage', EVERY_DOMAIN) }, chosen ? 'Ignored' : 'Ignore', change);
  };
  return [
    heading('Passages', 'Text that documents share, even if they are not duplicates.'),
    notice && banner(h('div.row.spread', notice,
      button('primary', { id: 'build', ...needs('manage', EVERY_DOMAIN) }, 'Search now', () => runJob('/passages/build'))), 'warn'),
    built && await Promise.all([containedCard(), repeatedCard(toggle, truncated)]),
    ignoredCard(ignored, toggle),
  ];
}

async function containedCard() {
  return card('Contained documents', 'Nearly all of each stands in a longer one.',
    await pagedTable('contained', (page) => get('/passages/contained', { ...page, limit: PAGE }), [
      ['Document', (row) => captioned(row, row.altered && badge('facts differ', 'warn'))],
      ['Inside', (row) => insideLink(row.document, row.container, name(row.container)), 'id'],
      ['Words', (row) => count(row.tokens), 'number.optional'],
      ['Share inside', (row) => meter(row.coverage), 'number'],
    ], 'No document is inside another.', { search: 'Part of an id' }));
}

async function repeatedCard(toggle, truncated) {
  return card('Repeated passages',
    `Footers and other boilerplate. One that is ignored no longer makes documents match.${truncated ? ' These are the 1,000 most common.' : ''}`,
    await pagedTable('repeated', (page) => get('/passages/repeated', { ...page, limit: PAGE }), [
      ['Passage', (row) => [h('div', { dir: 'auto' }, longText(row.text, OPENING)), h('small.soft', 'First in ', documentLink(row.first))]],
      ['Documents', (row) => count(row.documents), 'number'],
      ['Groups', (row) => count(row.groups), 'number.optional'],
      ['', (row) => toggle(row.text), 'number'],
    ], 'No passage is repeated often enough.', { search: 'Part of a passage' }));
}

function ignoredCard({ in_force: inForce, next }, toggle) {
  const all = [...new Set([...inForce, ...next])];
  const isPending = (text) => inForce.includes(text) !== next.includes(text);
  const pending = all.filter(isPending).length;
  return all.length > 0 && card('Ignored passages', 'They hold for every domain.',
    pending > 0 && banner([`Waiting for the next run, which builds a new generation: ${plural(pending, 'change')}. `,
      h('a', { href: link('settings') }, 'Run it from Settings')], 'warn'),
    shortTable([
      ['Passage', (text) => h('div', { dir: 'auto' }, longText(text, OPENING))],
      ['', (text) => isPending(text) && badge('pending', 'warn')],
      ['', toggle, 'number'],
    ], all, PAGE));
}
