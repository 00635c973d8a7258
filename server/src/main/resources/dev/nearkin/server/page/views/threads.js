// The email threads of a domain.

import { EVERY_DOMAIN, get, link, needs } from '../api.js';
import { banner, button, count, figures, h, heading, plural, when } from '../dom.js';
import { runJob } from '../jobs.js';
import { pagedTable } from '../tables.js';

const PAGE = 25;

export const subjectOf = ({ subject }) => h('bdi', subject || '(no subject)');

export const buildNotice = (notice, redraw) => notice && banner(h('div.row.spread', notice,
  button('primary', { id: 'build', ...needs('manage', EVERY_DOMAIN) }, 'Thread now', () => runJob('/threads/build').then(redraw))), 'warn');

export default async function threads() {
  const { built, notice, threads: total, emails, to_read: toRead, spare } = await get('/threads', { limit: 1 });
  return [
    heading('Threads', 'Whoever reads the inclusive emails reads every sentence and sees every attachment.'),
    buildNotice(notice),
    emails > 0 && figures(
      ['Emails', count(emails), `in ${plural(total, 'thread')}`],
      ['To read', count(toRead), 'the inclusive ones'],
      ['Covered', count(emails - toRead - spare), 'quoted in full by a later one'],
      ['Spare', count(spare), 'further copies of one message']),
    built && h('div.card', await pagedTable('threads', (page) => get('/threads', { ...page, limit: PAGE }), [
      ['Subject', (row) => [h('a', { href: link('thread', { id: row.thread }) }, h('strong', subjectOf(row))), h('div.excerpt', h('bdi', row.sender))]],
      ['Emails', (row) => count(row.emails), 'number'],
      ['To read', (row) => count(row.to_read), 'number'],
      ['Last sent', (row) => row.last && when(row.last), 'number.soft.optional'],
    ], 'There is no email.', { search: 'Part of the first subject or sender' })),
  ];
}
