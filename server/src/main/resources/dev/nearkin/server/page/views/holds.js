// The legal holds of a domain.

import { get, needs, post, session } from '../api.js';
import { badge, button, card, confirmed, h, name, notify, plural, when } from '../dom.js';
import { checkbox, dropDraft, field, form, withDraft } from '../forms.js';
import { restoredNote } from '../names.js';
import { pagedTable } from '../tables.js';

/** Asks first, unless the hold covers just the id that was given. Resolves to whether it was added. */
export async function addHold(wanted) {
  const hold = { domain: session.domain, ...wanted };
  const { documents, warnings } = await post('/holds', { ...hold, dry_run: true });
  const detail = [...warnings, ...(hold.prefix ? ['Documents that arrive later with such an id are held too.'] : [])];
  if (detail.length > 0 && !await confirmed(`Hold ${plural(documents, 'document')}?`, detail, 'Hold')) return false;
  const { added, restored } = await post('/holds', hold);
  notify(added > 0 ? `Holding ${plural(documents, 'document')}.${restoredNote(restored)}` : 'This hold is in force already.');
  return true;
}

export default async function holdsCard(changed) {
  const draft = `hold ${session.domain}`;
  const add = async ({ id, prefix, reason }) => {
    if (!await addHold({ id, prefix: Boolean(prefix), reason })) return;
    dropDraft(draft);
    await changed({ held: id });
  };
  const release = async ({ id, version, prefix, reason }) => {
    if (!await confirmed('Release this hold?', 'Its documents can then be removed and deleted.', 'Release')) return;
    await post('/holds/release', { id, version, prefix, reason });
    await changed({ released: id });
  };
  return card('Holds', 'A held document is never removed or deleted. One that was removed comes back.',
    withDraft(draft, form('row', add,
      field('Document', h('input', { name: 'id', required: true, ...needs('manage') }), 'grow'),
      field('Reason', h('input', { name: 'reason', ...needs('manage') }), 'grow'),
      checkbox('Every id that starts so', { name: 'prefix', ...needs('manage') }),
      h('button', { id: 'hold', ...needs('manage') }, 'Add hold'))),
    await pagedTable('holds', (page) => get('/holds', { ...page, limit: 15 }), [
      ['Document', (hold) => [name(hold), ' ', hold.prefix && badge('every id that starts so')]],
      ['Reason', (hold) => hold.reason && h('bdi', hold.reason)],
      ['By', (hold) => [h('bdi', hold.user), `, ${when(hold.created)}`], 'soft.optional'],
      ['', (hold) => button('', needs('manage'), 'Release', () => release(hold)), 'number'],
    ], 'No hold has been added.'));
}
