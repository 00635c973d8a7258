// Builds the page's elements. A string always becomes a text node, so no data is read as markup.

/** An element, as in h('p.soft', {title: 'why'}, 'text', child). The properties are optional. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  const properties = rest[0]?.constructor === Object ? rest.shift() : {};
  fill(element, rest);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes('-')) element.setAttribute(name, value);
    else if (name === 'style') Object.assign(element.style, value);
    else element[name] = value;
  }
  return element;
}

/** Replaces an element's children. Lists are flattened, and false and null are left out. */
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) {
    if (child !== false && child != null) fragment.append(child);
  }
  element.replaceChildren(fragment);
}

export const count = (number) => number.toLocaleString('en-US');
export const plural = (number, noun, nouns = `${noun}s`) => `${count(number)} ${number === 1 ? noun : nouns}`;
export const when = (time) => new Date(time).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });

/** Rounded down, so that a score never seems to reach what it missed. */
export function percent(share) {
  return share == null ? '–' : `${Math.floor(share * 1000 + 1e-6) / 10}%`;
}

export function bytes(size) {
  const unit = Math.min(4, Math.floor(Math.log2(Math.max(1, size)) / 10));
  const value = size / 1024 ** unit;
  return `${value.toFixed(unit > 0 && value < 10 ? 1 : 0)} ${['bytes', 'KB', 'MB', 'GB', 'TB'][unit]}`;
}

/** A document's name, isolated so that its writing direction cannot reorder what is around it. */
export function name({ id, version }) {
  return h('bdi', (version ? `${id}@${version}` : id).split(/(?<=\/)/).map((part) => [part, h('wbr')]));
}

export const badge = (text, tone = '') => h(`span.badge.${tone}`, text);
export const banner = (text, tone = '') => h(`div.banner.${tone}`, text);
export const heading = (title, note, tag = 'h1') => h('div', h(tag, title), note && h('p.soft', note));
export const card = (title, note, ...content) => h('section.card', heading(title, note, 'h2'), content);
export const keyed = (text, key) => [text, h('kbd', key.toUpperCase())];
export const meter = (share) =>
  [h('span.meter', h('span', { style: { width: `${share * 100}%` } })), h('span.share', percent(share))];

/** Large figures, each given as [label, value, note]. */
export function figures(...items) {
  return h('div.figures', items.filter(Boolean).map(([label, value, note]) =>
    h('div.card', h('span.soft', label), h('strong', value), note && h('small', note))));
}

/** A button that rests while its action runs, and tells of its failure. */
export function button(selector, properties, label, action) {
  const element = h(`button.${selector}`, { type: 'button', ...properties }, label);
  element.onclick = () => whileDisabled(element, action).catch(({ message }) => notify(message, 'bad'));
  return element;
}

let noticeTimer;

export function notify(text, tone) {
  const notice = document.querySelector('#notice');
  fill(notice, banner(text, tone));
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => fill(notice), tone === 'bad' ? 15000 : 6000);
}

/** Resolves to whether the person agreed. The detail is one paragraph, or a list of them. */
export function confirmed(question, detail, verb) {
  return new Promise((resolve) => {
    const dialog = h('dialog', h('div.stack', h('h2', question), [detail].flat().map((line) => h('p.soft', line)), h('div.row',
      button('', {}, 'Cancel', () => dialog.close()),
      button('primary', { id: 'confirm' }, verb, () => dialog.close('yes')))));
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === 'yes');
    };
    document.body.append(dialog);
    dialog.showModal();
  });
}

/** The control ignores presses meanwhile. It is not really disabled, which would take its focus. */
export async function whileDisabled(control, action) {
  if (control?.ariaDisabled) return;
  control?.setAttribute('aria-disabled', 'true');
  try {
    await action();
  } finally {
    control?.removeAttribute('aria-disabled');
  }
}
