import { get, link, wrongArgument } from '../api.js';
import { badge, banner, count, h, heading, meter, name, plural } from '../dom.js';
import { checkbox, field, form, select, showError } from '../forms.js';
import { LEVELS } from '../names.js';
import { pager, table } from '../tables.js';

const PAGE = 25;
const ORDERS = [['size', 'Largest'], ['lowest_similarity', 'Least similar'], ['conflicts', 'Most conflicts'], ['changed', 'Last changed']];

export default async function groups(values) {
  const { q = '', level = 'near', sort = 'size', with_conflicts: conflicts, offset = 0 } = values;
  const minSize = values.min_size || 2;
  const searching = Boolean(q.trim());
  const shared = { level, with_conflicts: conflicts, offset, limit: PAGE };
  const page = await (searching
    ? get('/search', { ...shared, q, min_size: minSize })
    : get('/groups', { ...shared, sort, min_size: Math.max(2, minSize) })).catch(wrongArgument);
  const alone = h('a', { href: link('groups', { q, level, min_size: 1 }) }, 'Search the documents that are alone too');
  const open = (group, text) => h('a', { href: link('group', { id: group.group, level }) }, h('strong', text));
  const filters = form('row', (chosen) => location.assign(link('groups', chosen)),
    field('Words', h('input', { name: 'q', type: 'search', value: q, placeholder: 'Search the texts and ids' }), 'grow'),
    field('Level', select({ name: 'level', value: level }, Object.keys(LEVELS))),
    field('Order', searching ? select({ disabled: true }, ['Best fit']) : select({ name: 'sort', value: sort }, ORDERS)),
    field('Members from', h('input', { name: 'min_size', type: 'number', min: searching ? 1 : 2, value: searching ? minSize : Math.max(2, minSize) })),
    checkbox('With conflicts', { name: 'with_conflicts', value: 'true', checked: Boolean(conflicts) }),
    h('button.primary', 'Search'));
  filters.onchange = (event) => event.target.name === 'q' || filters.requestSubmit();
  showError(filters, page.failure);
  if (page.failure) return [heading('Groups'), h('div.card', filters)];
  const which = [searching && 'these words', conflicts && 'members whose facts differ'].filter(Boolean).join(' and ');
  return [
    heading('Groups', `${plural(page.total, `${level} group`)}${which && ' with '}${which}. ${LEVELS[level]}.`),
    page.notice && banner(page.notice, 'warn'),
    h('div.card', filters),
    h('div.card',
      table(searching ? foundColumns(open) : listColumns(open, level === 'concept'), page.items,
        ['No group fits. ', searching && !conflicts && minSize > 1 && alone]),
      pager(page, (to) => location.assign(link('groups', { ...values, offset: to })))),
  ];
}

const listColumns = (open, concepts) => [
  [concepts ? 'Concept' : 'Pivot (the member that represents it)', (group) => [open(group, group.concept ? h('bdi', group.concept.label) : name(group.pivot)),
    h('div.excerpt', { dir: 'auto' }, group.concept ? group.excerpt : group.caption)]],
  ['Members', (group) => count(group.size), 'number'],
  [concepts ? 'Confidence' : 'Lowest similarity', (group) => meter(group.lowest_similarity), 'number.optional'],
  ['Conflicts', (group) => group.conflicts > 0 && badge(count(group.conflicts), 'warn'), 'number'],
  ['Changed', (group) => `run ${group.changed}`, 'number.soft.optional'],
];

const foundColumns = (open) => [
  ['Best member', (group) => [open(group, name(group.document)),
    h('div.soft', h('bdi', group.snippet.map(({ text, hit }) => (hit ? h('mark', text) : text))))]],
  ['Members', (group) => count(group.size), 'number'],
  ['With the words', (group) => count(group.hits), 'number.optional'],
];
