// The suggested pairs of one domain, and the answers so far, which can be undone from the last to the first.

import { get, needs, pairOf, post } from './api.js';
import { SideBySide } from './diff.js';
import { banner, button, fill, h, keyed, notify, plural } from './dom.js';
import { onKeys, pressByKey } from './keys.js';
import { restoredNote } from './names.js';
import { conflictingFacts, verdict } from './verdict.js';

const BATCH = 20;
const MOST_SUGGESTED = 200;

export const LABELS = [
  { label: 'duplicate', text: 'Duplicate', key: 'd' },
  { label: 'same-concept', text: 'Same concept', key: 's' },
  { label: 'unrelated', text: 'Unrelated', key: 'u' },
];

const keyOf = (pair) => JSON.stringify(pairOf(pair.a, pair.b));

export class Queue {
  element = h('div.stack');
  #domain;
  #pairs = [];
  /** For each pair so far its label, or null if it was skipped. */
  #answers = [];
  #outdated = true;
  #skipped;
  #texts;
  #changed;
  /** The steps that have been asked for run one after another. */
  #steps = Promise.resolve();
  #waiting = 0;

  constructor(domain) {
    this.#domain = domain;
    this.#skipped = new Set(JSON.parse(sessionStorage.getItem(`skipped ${domain}`)));
  }

  /** Shows the queue until `signal`, and calls `changed` after each label. */
  async open(signal, changed) {
    this.#changed = changed;
    onKeys({ j: () => this.#texts?.step(1), k: () => this.#texts?.step(-1), z: (event) => event.repeat || this.#undo() }, signal);
    pressByKey('dsun', signal);
    await this.#steps;
    if (this.#outdated) await this.#fetch();
    await this.#draw();
  }

  outdate() {
    this.#outdated = true;
  }

  /** Replaces the pairs that are still open. */
  async #fetch() {
    const limit = Math.min(MOST_SUGGESTED, BATCH + this.#skipped.size);
    const { items } = await get('/suggestions', { domain: this.#domain, limit });
    const fresh = items.filter((pair) => !this.#skipped.has(keyOf(pair))).slice(0, BATCH);
    this.#pairs = [...this.#pairs.slice(0, this.#answers.length), ...fresh];
    this.#outdated = false;
  }

  #then(step) {
    this.#waiting++;
    this.#steps = this.#steps.then(step).then(() => this.#draw())
      .catch(({ message }) => notify(message, 'bad')).finally(() => this.#waiting--);
    return this.#steps;
  }

  /** A key that is pressed before the next pair shows must not label that pair unseen. */
  #answer(label) {
    return this.#waiting > 0 || this.#then(async () => {
      const pair = this.#pairs[this.#answers.length];
      if (label) this.#report(await post('/labels', { domain: this.#domain, ...pairOf(pair.a, pair.b), label }));
      else this.#keepSkipped(() => this.#skipped.add(keyOf(pair)));
      this.#answers.push(label);
    });
  }

  /** It waits for a save that is under way, and takes back only this token's own label. */
  #undo() {
    return this.#then(async () => {
      if (this.#answers.length === 0) return;
      const pair = this.#pairs[this.#answers.length - 1];
      if (this.#answers.at(-1)) this.#report(await post('/labels/withdraw', { domain: this.#domain, ...pairOf(pair.a, pair.b), which: 'own' }));
      else this.#keepSkipped(() => this.#skipped.delete(keyOf(pair)));
      this.#answers.pop();
    });
  }

  #report({ restored }) {
    if (restored > 0) notify(restoredNote(restored));
    this.#changed().catch(({ message }) => notify(message, 'bad'));
  }

  #keepSkipped(change) {
    change();
    sessionStorage.setItem(`skipped ${this.#domain}`, JSON.stringify([...this.#skipped]));
  }

  async #draw() {
    const at = this.#answers.length;
    const next = this.#pairs[at];
    const pair = next && await get('/compare', { domain: this.#domain, ...pairOf(next.a, next.b), rows: true }).catch((failure) => ({ failure }));
    this.#texts = pair && !pair.failure ? new SideBySide(pair) : null;
    const control = (text, key, properties, action) =>
      h('button', { 'data-key': key, onclick: action, ...properties }, keyed(text, key));
    const focused = this.element.contains(document.activeElement) && document.activeElement.dataset.key;
    fill(this.element,
      h('div.card.toolbar', h('div.row.spread',
        h('div.row',
          LABELS.map(({ label, text, key }) => control(text, key, { disabled: !this.#texts, ...needs('review') }, () => this.#answer(label))),
          control('Skip', 'n', { disabled: !next }, () => this.#answer(null)),
          control('Undo', 'z', {}, () => this.#undo()),
          h('strong', { id: 'position' }, next ? `Pair ${at + 1} of ${this.#pairs.length}` : 'No pair is left')),
        this.#texts?.controls)),
      pair ? this.#pair(pair) : this.#end());
    if (focused) this.element.querySelector(`[data-key=${focused}]`).focus({ preventScroll: true });
    if (this.element.getBoundingClientRect().top < 0) this.element.scrollIntoView();
  }

  #pair(pair) {
    if (pair.failure) return banner(pair.failure.message, 'bad');
    const given = pair.labels.at(-1);
    return [
      given && banner([h('bdi', given.user), ` has labelled this pair ${given.label}.`], 'warn'),
      verdict(pair), conflictingFacts(pair), this.#texts.element,
    ];
  }

  #end() {
    const more = () => this.#then(async () => {
      await this.#fetch();
      if (this.#pairs.length === this.#answers.length) notify('There are no more pairs to suggest.');
    });
    const again = () => {
      this.#keepSkipped(() => this.#skipped.clear());
      return more();
    };
    return [
      banner('Retrain to let the model learn from the labels, and to get the next pairs.'),
      h('div.row',
        button('', { id: 'more' }, 'More pairs without retraining', more),
        this.#skipped.size > 0 && button('', {}, `Ask about the ${plural(this.#skipped.size, 'skipped pair')} again`, again)),
    ];
  }
}
