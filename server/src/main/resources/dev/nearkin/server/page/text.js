// A long text, of which the middle is drawn only when it is asked for.

import { button, h, plural } from './dom.js';

const AT_ONCE = 50000;
const FEWEST_FOLDED = 400;

/** Shows about `head` characters of its start and `tail` of its end. */
export function longText(text, head = AT_ONCE, tail = 0) {
  if (text.length < head + tail + FEWEST_FOLDED) return text;
  const [from, to] = [cutNear(text, head), cutNear(text, text.length - tail)];
  const fold = button('fold', {}, `Show ${plural(to - from, 'more character')}`, () =>
    fold.replaceWith(h('span', longText(text.slice(from, to)))));
  return [text.slice(0, from), fold, text.slice(to)];
}

/** After a nearby space, or else between two characters. */
function cutNear(text, at) {
  if (at === 0) return 0;
  const space = text.slice(at, at + 30).search(/\s/);
  return at + (space >= 0 ? space + 1 : Number(text.codePointAt(at - 1) > 0xffff));
}
