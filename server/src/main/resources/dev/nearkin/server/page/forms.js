// Forms that show an error beside its field, and keep what was typed until it is sent.

import { fill, h, whileDisabled } from './dom.js';

/** By the name of a form, the values that differ from those it was drawn with. */
const drafts = new Map();

const valueOf = (control) => (control.type === 'checkbox' ? control.checked : control.value);

export const field = (label, control, style = '') => h(`label.field.${style}`, h('span', label), control);
export const checkbox = (label, properties) => h('label.check', h('input', { type: 'checkbox', ...properties }), label);

/** The options are values, or pairs of a value and its text. */
export function select(properties, options) {
  return h('select', properties, options.map((option) => {
    const [value, text] = Array.isArray(option) ? option : [option, option];
    return h('option', { value }, text);
  }));
}

/** A form that hands its values to `submit`, and never loads another page. */
export function form(style, submit, ...content) {
  const element = h(`form.${style}`, content);
  element.onsubmit = (event) => {
    event.preventDefault();
    element.querySelector('.error')?.remove();
    element.querySelector('[aria-invalid]')?.removeAttribute('aria-invalid');
    whileDisabled(event.submitter, () => submit(Object.fromEntries(new FormData(element))))
      .catch((failure) => showError(element, failure)?.focus());
  };
  return element;
}

/** Puts a failure beside the control that it is about, or else at the form's end. Returns that control. */
export function showError(element, failure) {
  if (!failure) return null;
  const control = failure.argument && element.elements.namedItem(failure.argument);
  control?.setAttribute('aria-invalid', 'true');
  (control?.closest('label') ?? element).append(h('span.error', { role: 'alert' }, failure.message));
  return control;
}

export const draftOf = (name) => drafts.get(name) ?? {};
export const dropDraft = (name) => drafts.delete(name);

/** Gives a form back the edits that it had when it was last drawn, and keeps those to come. */
export function withDraft(name, element) {
  const controls = [...element.elements].filter((control) => control.name);
  const drawn = new Map(controls.map((control) => [control, valueOf(control)]));
  for (const control of controls.filter((each) => each.name in draftOf(name))) {
    control[control.type === 'checkbox' ? 'checked' : 'value'] = draftOf(name)[control.name];
  }
  const keep = () => {
    const edited = controls.filter((control) => valueOf(control) !== drawn.get(control));
    drafts.set(name, Object.fromEntries(edited.map((control) => [control.name, valueOf(control)])));
    element.querySelectorAll('.unsaved').forEach((note) => fill(note, edited.length > 0 && 'Not saved yet'));
  };
  element.addEventListener('input', keep);
  keep();
  return element;
}
