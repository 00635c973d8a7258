// One document's text.

import { get, link } from '../api.js';
import { documentTitle } from '../diff.js';
import { banner, h, heading, name, plural } from '../dom.js';
import { compareLink } from '../names.js';
import { longText } from '../text.js';

export default async function documentView(values) {
  const { document, near_group: id, near_members: members, stand_in: standIn, thread, text } = await get('/document', values);
  return [
    h('div.row.spread', heading(h('bdi', document.title || name(document))), h('div.row.links',
      members > 1 ? h('a', { href: link('group', { id, level: 'near' }) }, `Its group of ${plural(members, 'document')}`) : h('span.soft', 'It has no near duplicate.'),
      thread && h('a', { href: link('thread', { id: thread }) }, 'Its thread'),
      h('a', { href: link('compare', { a: `${document.id}${document.version && '@'}${document.version}` }) }, 'Compare it with…'))),
    standIn && banner(['Dedup has removed it in favour of ', compareLink(standIn, document, name(standIn)), '.'], 'warn'),
    h('section.card', documentTitle(document), h('div.text', { dir: 'auto' }, text ? longText(text) : h('span.soft', 'It has no text.'))),
  ];
}
