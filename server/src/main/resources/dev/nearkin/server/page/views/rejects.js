// The records that did not become documents.

import { get, link } from '../api.js';
import { count, h, heading } from '../dom.js';
import { pagedTable } from '../tables.js';

export default async function rejects({ since }) {
  return [
    h('a', { href: link('settings') }, '← Settings'),
    heading('Rejected records', `They did not become documents${since ? `, in the runs after run ${since}` : ''}. Mend their files, and run again.`),
    h('div.card', await pagedTable('rejects', (page) => get('/rejects', { ...page, since }), [
      ['File', (row) => h('bdi', row.file)],
      ['Line or row', (row) => count(row.line), 'number'],
      ['Id', (row) => row.id && h('bdi', row.id)],
      ['Why', (row) => h('bdi', row.reason)],
      ['Run', (row) => count(row.run), 'number.soft'],
    ], 'No record was rejected.')),
  ];
}
