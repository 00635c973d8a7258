// The plans that were applied, with their removals and the way back.

import { get, needs, open, post, save } from '../api.js';
import { badge, banner, button, card, confirmed, count, fill, h, name, notify, percent, plural, when } from '../dom.js';
import { captioned, compareLink, insideLink } from '../names.js';
import { keepInAddress } from '../place.js';
import { pagedTable } from '../tables.js';

const PAGE = 15;

export default async function rulesCard(opened, changed) {
  const actions = h('div.stack');
  const rollBack = async (rule, action) => {
    const { undone } = await post(`/rules/${rule}/rollback`, { action });
    notify(`Rolled back ${plural(undone, 'removal')}.`);
    await changed();
  };
  const rollBackAll = (rule) => button('roll-back', { disabled: rule.active === 0, ...needs('manage') }, 'Roll back', async () => {
    if (await confirmed(`Roll back ${rule.name}?`, `That brings back ${plural(rule.active, 'document')}.`, 'Roll back')) await rollBack(rule.rule);
  });
  const show = (rule) => button('show', {}, 'Show', async () => {
    // A search that found the rule by a document goes on among its removals.
    const q = rules.querySelector('[name=q]').value.trim().toLowerCase();
    keepInAddress({ rule: rule.rule, actions_offset: null, actions_q: !rule.name.toLowerCase().includes(q) && q });
    fill(actions, await removals(rule.rule, rollBack));
  });
  const rules = await pagedTable('rules', (page) => get('/rules', { ...page, limit: PAGE }), [
    ['Rule', (rule) => h('bdi', rule.name)],
    ['By', (rule) => [h('bdi', rule.user), `, ${when(rule.created)}`], 'soft.optional'],
    ['In force', (rule) => `${count(rule.active)} of ${count(rule.actions)}`, 'number'],
    ['', (rule) => [show(rule), ' ', rollBackAll(rule)], 'number'],
  ], 'No plan has been applied.', { search: 'A rule’s name or a document’s id' });
  if (opened) fill(actions, await removals(opened, rollBack).catch(({ message }) => banner(message, 'bad')));
  return card('Applied rules', 'A rule is a plan that was applied.', rules, actions);
}

async function removals(rule, rollBack) {
  const path = `/rules/${encodeURIComponent(rule)}`;
  let q;
  const fetchPage = (page) => {
    ({ q } = page);
    return get(path, { ...page, limit: PAGE });
  };
  const standIn = (row) => (row.method === 'contained'
    ? insideLink(row.document, row.stand_in, [name(row.stand_in), ', which contains it'])
    : compareLink(row.stand_in, row.document, name(row.stand_in)));
  return [h('h2', `Removals of ${rule}`), await pagedTable('actions', fetchPage, [
    ['Removed', (row) => captioned(row)],
    ['Kept in its place', standIn, 'id'],
    ['Score', (row) => row.method !== 'contained' && percent(row.score), 'number.optional'],
    ['', (row) => row.state === 'lapsed' && h('bdi', row.cause), 'soft'],
    ['', (row) => (row.state === 'active'
      ? button('', needs('manage'), 'Roll back', () => rollBack(rule, row.action))
      : badge(row.state === 'lapsed' ? 'came back' : 'rolled back')), 'number'],
  ], 'It removed nothing.', {
    search: 'Part of an id',
    controls: button('download', {}, 'Download', async () => save(await open(`${path}/csv`, { q }), `${rule}.csv`)),
  })];
}
