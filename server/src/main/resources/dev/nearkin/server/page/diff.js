// Two texts side by side. Shared stretches are folded, and a long list of differences is drawn in parts.

import { banner, button, bytes, count, fill, h, keyed, plural } from './dom.js';
import { documentLink } from './names.js';

const CONTEXT_ROWS = 2;
const FEWEST_FOLDED = 6;
const ROWS_AT_ONCE = 300;
const TAGS = { removed: 'del', added: 'ins', moved_out: 'span.moved', moved_in: 'span.moved' };

const textOf = (parts) => parts.map((part) => part.text).join('');

export function documentTitle(document) {
  return h('div', h('strong', documentLink(document)),
    h('small', [document.bytes > 0 ? `${bytes(document.bytes)} of text` : 'no text', document.title, document.source !== document.id && document.source,
      document.unreadable && `unreadable: ${document.unreadable}`].filter(Boolean).map((part, at) => [at > 0 && ' · ', h('bdi', part)])));
}

export class SideBySide {
  #rows;
  /** Each is the rows from `from` up to `to`, which are either folded or not. */
  #stretches = [];
  /** The rows at which a difference starts. */
  #starts = [];
  #drawn = new Map();
  #current = -1;
  #body = h('div');
  #more = h('div');
  #position = h('span.soft', { id: 'difference', role: 'status' });

  constructor({ a, b, rows }) {
    this.#rows = rows;
    const kinds = rows.map(kindOf);
    rows.forEach((row, at) => {
      const opens = (side) => row[side].some(({ op }, index) => op !== 'same' && (index > 0 || op !== rows[at - 1]?.[side].at(-1)?.op));
      if (opens('a') || opens('b')) this.#starts.push(at);
    });
    const starts = new Set(this.#starts);
    // Of a run of like rows only the ends are shown, unless each has an edit of its own.
    kinds.forEach((kind, at) => {
      const around = kinds.slice(Math.max(0, at - CONTEXT_ROWS), at + CONTEXT_ROWS + 1);
      const inner = at >= CONTEXT_ROWS && kind !== 'edited' && !starts.has(at) && around.every((other) => other === kind);
      const last = this.#stretches.at(-1);
      if (inner && last?.folded === kind) last.to++;
      else this.#stretches.push({ from: at, to: at + 1, folded: inner && kind });
    });
    this.#stretches.reverse();
    this.element = [
      rows.length > 0 && this.#starts.length === 0 && banner('No word differs.'),
      h('section.diff', h('div.pair.titles', documentTitle(a), documentTitle(b)), this.#body, this.#more),
    ];
    this.controls = this.#starts.length > 0 && h('div.row', this.#position,
      button('', { 'aria-label': 'Previous difference' }, keyed('↑', 'k'), () => this.step(-1)),
      button('', { 'aria-label': 'Next difference' }, keyed('↓', 'j'), () => this.step(1)));
    fill(this.#position, plural(this.#starts.length, 'difference'));
    this.#drawMore();
  }

  /** Goes to the next or previous difference, and from the last on to the first. */
  step(by) {
    const total = this.#starts.length;
    if (total === 0) return;
    this.#drawn.get(this.#starts[this.#current])?.classList.remove('current');
    this.#current = (Math.max(this.#current, by < 0 ? 0 : -1) + by + total) % total;
    const start = this.#starts[this.#current];
    while (!this.#drawn.has(start)) this.#drawMore();
    this.#drawn.get(start).classList.add('current');
    this.#drawn.get(start).scrollIntoView({ block: 'center' });
    fill(this.#position, `Difference ${count(this.#current + 1)} of ${count(total)}`);
  }

  #drawMore() {
    const next = this.#stretches.splice(-ROWS_AT_ONCE).reverse();
    this.#body.append(h('div', next.map((stretch) =>
      (stretch.to - stretch.from < FEWEST_FOLDED ? this.#draw(stretch.from, stretch.to) : this.#fold(stretch)))));
    const left = this.#starts.filter((start) => !this.#drawn.has(start)).length;
    fill(this.#more, this.#stretches.length > 0
      && button('fold.loud', {}, `Show what follows, with ${plural(left, 'more difference')}`, () => this.#drawMore()));
  }

  #fold({ from, to, folded }) {
    const what = { same: 'that both have', left: 'that only the first has', right: 'that only the second has', moved: 'that moved' };
    const size = this.#rows.slice(from, to).reduce((sum, row) => sum + Math.max(textOf(row.a).length, textOf(row.b).length), 0);
    const element = button(`fold.${folded}`, {}, `Show ${plural(size, 'character')} ${what[folded]}`, () => {
      const end = Math.min(to, from + ROWS_AT_ONCE);
      const shown = h('div', { tabIndex: -1 }, this.#draw(from, end), end < to && this.#fold({ from: end, to, folded }));
      element.replaceWith(shown);
      shown.focus({ preventScroll: true });
    });
    return element;
  }

  #draw(from, to) {
    return this.#rows.slice(from, to).map((row, index) => {
      const side = (parts) => h('div', { dir: 'auto' }, parts.map(drawPart));
      const alike = textOf(row.a).trim() === textOf(row.b).trim() && kindOf(row) === 'same';
      const element = h(`div.pair.${alike ? 'alike' : ''}`, side(row.a), side(row.b));
      this.#drawn.set(from + index, element);
      return element;
    });
  }
}

/** A row is `same`, wholly `left`, `right` or `moved`, or else `edited`. */
function kindOf({ a, b }) {
  const ops = new Set([...a, ...b].map((part) => part.op.replace(/_.*/, '')));
  return (ops.size === 1 && { same: 'same', removed: 'left', added: 'right', moved: 'moved' }[[...ops][0]]) || 'edited';
}

/** The row itself stands for the line break before it, and one blank line for several. */
function drawPart({ op, text }, index) {
  const shown = index === 0 ? text.replace(/^[^\S\r\n]*(\r\n?|\n)|^ /, '').replace(/^\s*\n/, '\n') : text;
  const words = shown.trimStart();
  return op === 'same' ? shown : [shown.slice(0, shown.length - words.length), h(TAGS[op], words)];
}
