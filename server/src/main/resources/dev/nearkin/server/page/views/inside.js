// A contained document, marked inside its container.

import { get } from '../api.js';
import { documentTitle } from '../diff.js';
import { badge, button, count, fill, h, heading, keyed, percent, plural } from '../dom.js';
import { onKeys } from '../keys.js';
import { compareLink } from '../names.js';
import { lastAddress } from '../place.js';
import { longText } from '../text.js';

const CONTEXT = 300;

export default async function inside(values, { signal }) {
  const { a, b, coverage, a_parts: inner, b_parts: outer } = await get('/passages/copied', values);
  const text = (document, parts) => h('section.card', documentTitle(document), h('div.text', { dir: 'auto' },
    parts.map(({ mark, text: part }, at) => (mark === 'other'
      ? longText(part, CONTEXT, at < parts.length - 1 ? CONTEXT : 0)
      : h(`mark.${mark}.${(parts[at - 1]?.mark ?? 'other') === 'other' ? 'start' : ''}`, longText(part))))));
  const container = text(b, outer);
  const marks = [...container.querySelectorAll('mark.start')];
  const position = h('span.soft', { role: 'status' }, plural(marks.length, 'passage'));
  let current = -1;
  const step = (by) => {
    if (marks.length === 0) return;
    current = (Math.max(current, by < 0 ? 0 : -1) + by + marks.length) % marks.length;
    marks.forEach((mark, at) => mark.classList.toggle('current', at === current));
    marks[current].scrollIntoView({ block: 'start' });
    fill(position, `Passage ${count(current + 1)} of ${count(marks.length)}`);
  };
  onKeys({ j: () => step(1), k: () => step(-1) }, signal);
  return [
    h('a', { href: lastAddress('passages') }, '← Passages'),
    heading(`${percent(coverage)} of one document stands in the other`,
      compareLink(a, b, 'Compare them word by word')),
    h('div.card.toolbar', h('div.row.spread',
      h('div.row', badge('copied', 'good'), badge('copied, with other facts', 'warn'), badge('edited', 'bad')),
      h('div.row', position,
        button('', { 'aria-label': 'Previous passage' }, keyed('↑', 'k'), () => step(-1)),
        button('', { 'aria-label': 'Next passage' }, keyed('↓', 'j'), () => step(1))))),
    h('div.columns.top', h('div.stack', h('h2', 'The contained document'), text(a, inner)), h('div.stack', h('h2', 'Its container'), container)),
  ];
}
