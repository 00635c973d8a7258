// Two documents side by side. Opened from a group, it steps through that group's members.

import { get, link, needs, pairOf, post, session, wrongArgument } from '../api.js';
import { SideBySide } from '../diff.js';
import { button, confirmed, count, h, heading, keyed, notify, when } from '../dom.js';
import { field, form, showError } from '../forms.js';
import { onKeys, pressByKey } from '../keys.js';
import { restoredNote } from '../names.js';
import { lastAddress } from '../place.js';
import { LABELS } from '../queue.js';
import { conflictingFacts, losses, verdict } from '../verdict.js';

export default async function compare({ group, level, member, ...names }, { signal, redraw }) {
  if (!names.a || !names.b) return chooser(names);
  const [pair, members] = await Promise.all([
    get('/compare', { ...names, rows: true }).catch(wrongArgument),
    group && memberSteps({ group, level }, Number(member)).catch(() => null),
  ]);
  if (pair.failure) return chooser(names, pair.failure);
  const texts = new SideBySide(pair);
  const given = pair.labels.at(-1);
  onKeys({ j: () => texts.step(1), k: () => texts.step(-1) }, signal);
  pressByKey('dsunp', signal);
  return [
    h('div.row.spread', heading('Compare', given && ['Labelled by ', h('bdi', given.user), `, ${when(given.created)}.`]), members),
    h('div.card.toolbar', h('div.row.spread', h('div.row', LABELS.map((each) => labelButton(pair, each, redraw))), texts.controls)),
    verdict(pair),
    conflictingFacts(pair),
    losses(pair),
    texts.element,
  ];
}

/** Pressing the label that holds clears the pair, so that no earlier label comes back. */
function labelButton(pair, { label, text, key }, redraw) {
  const names = { domain: session.domain, ...pairOf(pair.a, pair.b) };
  const chosen = pair.label === label;
  const others = pair.labels.filter(({ user }) => user !== session.name).map((each) => `${each.label}, by ${each.user}`);
  const change = async () => {
    if (chosen && others.length > 0 && !await confirmed('Clear the labels of others too?', others, 'Clear')) return;
    const { restored } = await (chosen ? post('/labels/withdraw', { ...names, which: 'all' }) : post('/labels', { ...names, label }));
    notify(`${chosen ? 'The pair has no label now' : `Labelled: ${text.toLowerCase()}`}.${restoredNote(restored)}`);
    await redraw();
  };
  return button(chosen ? 'primary' : '', { 'aria-pressed': chosen, 'data-key': key, ...needs('review') }, keyed(text, key), change);
}

/** The pivot is member 0. A step replaces the address, so that Back leads to the group. */
async function memberSteps({ group, level }, at) {
  const { pivot, members } = await get(`/groups/${encodeURIComponent(group)}`, { level, offset: at - 1, limit: 3 });
  const step = (text, key, to) => {
    const other = to > 0 && members.items[to - members.offset];
    const go = () => location.replace(link('compare', { ...pairOf(pivot, other.document), group, level, member: to }));
    return button('', { disabled: !other, 'data-key': key }, keyed(text, key), go);
  };
  const last = lastAddress('group');
  return h('div.row',
    h('a', { href: last.includes(group) ? last : link('group', { id: group, level }) }, `Member ${count(at + 1)} of ${count(members.total)}`),
    step('Previous', 'p', at - 1), step('Next', 'n', at + 1));
}

function chooser({ a = '', b = '' }, failure) {
  const names = form('row', (chosen) => location.assign(link('compare', chosen)),
    field('One document', h('input', { name: 'a', value: a, required: true, autofocus: !a || failure?.argument === 'a' }), 'grow'),
    field('Another', h('input', { name: 'b', value: b, required: true, autofocus: true }), 'grow'),
    h('button.primary', 'Compare'));
  showError(names, failure);
  return [heading('Compare', 'Any two documents, word by word. The start of an id will do.'), h('div.card', names)];
}
