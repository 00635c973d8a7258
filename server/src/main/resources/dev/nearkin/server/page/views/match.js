// Asks whether a pasted text is stored already.

import { post, session } from '../api.js';
import { badge, card, fill, h, heading, meter, plural } from '../dom.js';
import { field, form } from '../forms.js';
import { captioned, LEVELS } from '../names.js';
import { pagedTable } from '../tables.js';

const PAGE = 25;

/** By domain, the text in the box, and whether it has been looked up. It never enters the address. */
const pasted = new Map();

export default async function match() {
  const { domain } = session;
  const result = h('div.stack');
  const last = pasted.get(domain);
  const box = h('textarea', { name: 'text', rows: 10, required: true, autofocus: true, dir: 'auto', value: last?.text ?? '' });
  const find = async () => {
    const text = box.value;
    let total = 0;
    const rows = await pagedTable('matches', async (page) => {
      const found = await post('/match/all', { domain, text, ...page, limit: PAGE });
      ({ total } = found);
      return found;
    }, [
      ['Document', (row) => captioned({ document: row, caption: row.caption }, row.conflict && badge('facts differ', 'warn'))],
      ['Has', (row) => LEVELS[row.level], 'soft'],
      ['Similarity', (row) => meter(row.score), 'number'],
    ], 'No stored document is a duplicate of this text. One may still contain it.');
    if (text !== box.value) return;
    pasted.set(domain, { text, asked: true });
    fill(result, card(plural(total, 'match', 'matches'), total > 0 && 'Only the texts were compared, not pictures or attachments.', rows));
  };
  // A result must not stay beneath a text that it is not about.
  box.oninput = () => {
    pasted.set(domain, { text: box.value });
    fill(result);
  };
  if (last?.asked) await find();
  return [
    heading('Match', 'Do we have this already? Nothing is stored.'),
    form('card', find, field('Paste a text, of up to 1 MB', box), h('div', h('button.primary', { id: 'match' }, 'Find matches'))),
    result,
  ];
}
