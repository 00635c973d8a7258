import { get, link } from '../api.js';
import { badge, card, count, figures, h, heading, meter, name, percent } from '../dom.js';
import { captioned, compareLink } from '../names.js';
import { lastAddress } from '../place.js';
import { pager, shortTable, table } from '../tables.js';

const MOST_ROWS = 8;
const METHODS = {
  exact: 'the same bytes',
  text: 'the same text',
  jaccard: 'shared phrases',
  simhash: 'shared words',
  recent: 'shared words, read close together',
  embedding: 'meaning',
  bayes: 'the model',
};

const method = (key) => METHODS[key] ?? key;

export default async function group(values) {
  const { id, level, offset } = values;
  const shown = await get(`/groups/${encodeURIComponent(id)}`, { level, offset });
  const { concept } = shown;
  return [
    h('a', { href: lastAddress('groups', { level: shown.level }) }, '← Groups'),
    heading(concept ? h('bdi', concept.label) : name(shown.pivot), h('bdi', concept ? shown.excerpt : shown.caption)),
    figures(
      ['Members', count(shown.size), `${shown.level} group ${shown.group}`],
      concept
        ? ['Confidence', percent(concept.confidence), `its weakest match, by ${method(concept.method)}`]
        : ['Lowest similarity', percent(shown.lowest_similarity), 'with the pivot'],
      ['Conflicts', count(shown.conflicts), 'with other facts than the pivot'],
      ['Last changed', `run ${shown.changed}`, `formed in run ${shown.founded}`]),
    card('Members', 'Each is measured against the pivot, the member that represents the group.', members(shown),
      pager(shown.members, (to) => location.assign(link('group', { ...values, offset: to })))),
    shown.bridges.length > 0 && card('Bridges', 'Matches with older groups, which are kept apart so that no pivot moves.', edges(shown.bridges)),
    h('div.columns',
      card('Matches', 'The pairs that hold the group together; at most 100.', edges(shown.edges)),
      shown.history.length > 0 && card('History', 'The latest events first.', history(shown))),
    shown.links.length > 0 && card('Related groups', 'Scored, and below the threshold; the closest first.', links(shown)),
  ];
}

function members(shown) {
  const { items, offset } = shown.members;
  const place = (member) => ({ group: shown.group, level: shown.level, member: offset + items.indexOf(member) });
  const source = (member) => member.source && member.source !== member.document.id && h('bdi', member.source);
  return table([
    ['Document', (member) => captioned(member,
      member.pivot && badge('pivot', 'good'),
      member.conflict && badge('facts differ', 'warn'),
      member.stand_in && badge('removed', 'bad'))],
    ...(items.some(source) ? [['Source', source, 'soft.optional']] : []),
    ['Words', (member) => count(member.tokens), 'number.optional'],
    ['Similarity', (member) => meter(member.pivot_similarity), 'number'],
    ['', (member) => !member.pivot && compareLink(shown.pivot, member.document, 'Compare', place(member)), 'number'],
  ], items, 'There are no members on this page.');
}

function edges(list) {
  return shortTable([
    ['Pair', (edge) => compareLink(edge.a, edge.b, [name(edge.a), ' ↔ ', name(edge.b)])],
    ['By', (edge) => [method(edge.method), ' ', edge.review !== 'unreviewed' && badge(edge.review)], 'soft'],
    ['Score', (edge) => percent(edge.score), 'number'],
    ['Needed', (edge) => percent(edge.threshold), 'number.soft.optional'],
  ], list, MOST_ROWS, 'No match is stored between these members.');
}

function links(shown) {
  return shortTable([
    ['Closest pair', ({ a, b }) => compareLink(a, b, [name(a), ' ↔ ', name(b)])],
    ['Chance of one concept', (related) => percent(related.posterior), 'number'],
    ['', (related) => h('a', { href: link('group', { id: related.group, level: 'concept' }) }, 'Its group'), 'number'],
  ], shown.links, MOST_ROWS);
}

function history(shown) {
  return shortTable([
    ['Run', (event) => count(event.run)],
    ['Event', (event) => badge(event.event)],
    ['Document', (event) => [name(event.document), h('div.soft', h('bdi', event.cause))]],
  ], shown.history.toReversed(), MOST_ROWS);
}
