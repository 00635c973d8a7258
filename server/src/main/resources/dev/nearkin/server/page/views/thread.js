// One thread as a tree, with the emails that have to be read set off.

import { get, link } from '../api.js';
import { badge, count, h, heading, name, plural, when } from '../dom.js';
import { checkbox } from '../forms.js';
import { compareLink, documentLink, insideLink, isSame } from '../names.js';
import { lastAddress } from '../place.js';
import { pager } from '../tables.js';
import { buildNotice, subjectOf } from './threads.js';

const PAGE = 200;

/** Deeper replies are not indented further, and name their parent. */
const DEEPEST = 10;
const ACTIONS = { send: 'sent', reply: 'replied', forward: 'forwarded', draft: 'drafted' };

export default async function thread(values, { redraw }) {
  const { id, to_read: only, offset } = values;
  const shown = await get(`/threads/${encodeURIComponent(id)}`, { to_read: only, offset, limit: PAGE });
  const onchange = ({ target }) => location.replace(link('thread', { id, to_read: target.checked || null }));
  return [
    h('a', { href: lastAddress('threads') }, '← Threads'),
    h('div.row.spread',
      heading(subjectOf(shown), `${plural(shown.emails, 'email')}, ${count(shown.to_read)} to read. Who received them is not compared.`),
      checkbox('Only those to read', { name: 'to_read', checked: Boolean(only), onchange })),
    buildNotice(shown.notice, redraw),
    h('div.card', tree(shown, Boolean(only)), pager(shown, (to) => location.assign(link('thread', { ...values, offset: to })))),
  ];
}

/** An email is drawn beneath its parent if that is shown, and otherwise at the top. */
function tree({ items, subject }, flat) {
  const top = h('ul.tree');
  const drawn = [];
  for (const email of items) {
    const above = email.duplicate_of ?? email.parent;
    const parent = !flat && above && drawn.findLast((each) => isSame(each.document, above));
    const nested = parent && parent.depth < DEEPEST;
    const list = nested ? parent.replies : parent?.list ?? top;
    const replies = h('ul');
    list.append(h('li', entry(email, parent?.subject ?? subject, !nested && email.parent), replies));
    drawn.push({ ...email, list, replies, depth: parent ? parent.depth + 1 : 0 });
  }
  return top;
}

function entry(email, subject, parent) {
  const { document, covered_by: cover, duplicate_of: first, altered_in: quoting } = email;
  if (first) return h('div', documentLink(document), ' ', badge('spare'), h('span.soft', ' A copy of ', name(first), '.'));
  return h(`div.${email.inclusive ? 'to-read' : ''}`,
    h('div.row', documentLink(document), email.inclusive && badge('to read', 'good'),
      email.attachments > 0 && badge(plural(email.attachments, 'attachment')),
      h('span', h('bdi', email.sender), ` ${ACTIONS[email.action]} `, h('span.soft', email.sent ? when(email.sent) : 'without a date'))),
    !email.subject.endsWith(subject) && h('p', 'Subject: ', subjectOf(email)),
    h('div.excerpt', { dir: 'auto' }, email.excerpt),
    h('p', parent && ['It follows ', name(parent), '. '],
      cover && ['Its body is quoted in full by ', insideLink(document, cover, name(cover)), '.'],
      email.reason === 'attachment' && 'Its body is quoted in full, but without all its attachments.'),
    quoting && h('p', badge('altered', 'warn'), ' ', compareLink(document, quoting, name(quoting)), ' quotes it with other words: ',
      h('bdi', marked(email.altered_words))));
}

/** A long report is cut, perhaps within its last mark. */
const marked = (words) => words.split(/\[-(.*?)(?:-\]|$)|\{\+(.*?)(?:\+\}|$)/)
  .map((part, at) => part && [part, h('del', part), h('ins', part)][at % 3]);
