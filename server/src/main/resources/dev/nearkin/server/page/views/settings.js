// The settings of the near and text levels, with the run that takes them up.

import { EVERY_DOMAIN, get, link, needs, post } from '../api.js';
import { badge, banner, button, card, confirmed, count, h, heading, notify, percent } from '../dom.js';
import { draftOf, dropDraft, form, select, showError, withDraft } from '../forms.js';
import { recentJobs, runJob } from '../jobs.js';
import { restoredNote } from '../names.js';
import { table } from '../tables.js';
import overlayCard from './overlay.js';

const SWITCH = 'true|false';
const CARDS = { near: 'Near duplicates', text: 'Text duplicates' };

/** In place of the descriptions that need the manual. */
const PLAIN = {
  'near.enabled': 'Group documents that have nearly the same words.',
  'near.threshold': 'The share of their phrases that two documents must have in common, as 0.9 or 90%.',
  'near.shingle': 'How many words make one phrase (a shingle). Longer phrases are stricter.',
  'near.shingle_unit': 'What a phrase is made of. Characters suit scanned text.',
  'near.ignore_numbers': 'Compare as if there were no numbers. Invoices that differ only in them then count as copies.',
  'near.ignore_accents': 'Treat é as e, and so on.',
  'near.conflict_guard': 'Mark matches whose numbers, dates or words such as “not” differ, and keep both.',
  'near.emails': 'Look for near duplicates among emails too.',
  'near.attachments': 'Look for near duplicates among attachments too.',
  'near.min_size': 'Leave out texts that are smaller.',
  'near.max_size': 'Leave out texts that are larger.',
  'text.min_size': 'Leave out texts that are smaller.',
  'text.max_size': 'Leave out texts that are larger.',
  'near.signature_components': 'How finely likely pairs are picked out before they are compared. Rarely changed.',
};

const manage = () => needs('manage', EVERY_DOMAIN);
const draftName = (level) => `settings ${level}`;

export default async function settings(values, { redraw }) {
  const [state, jobs] = await Promise.all([get('/settings'), recentJobs()]);
  const cards = { near: levelCard('near', state, redraw), text: levelCard('text', state, redraw) };
  const last = jobs.findLast(({ kind }) => kind === 'run' || kind === 'activate');
  return [
    heading('Settings', `${state.generations.length > 1 ? 'These are the active generation’s. ' : ''}Changes wait for the next run, and hold for every domain.`),
    h('div.columns.top', h('div.stack', runCard(state, last, cards), overlayCard(), cards.text), cards.near),
  ];
}

/** Sends only what was edited, so that nobody else's change is overwritten. */
async function saveEdits(level) {
  await post('/settings', { values: draftOf(draftName(level)) });
  dropDraft(draftName(level));
}

function levelCard(level, state, redraw) {
  const own = state.settings.filter(({ key }) => key.startsWith(`${level}.`));
  const save = async () => {
    await saveEdits(level);
    notify('Saved for the next run.');
    await redraw();
  };
  const reset = async () => {
    await post('/settings/reset', { level });
    dropDraft(draftName(level));
    await redraw();
  };
  return withDraft(draftName(level), form('card', save, h('h2', CARDS[level]), h('div', own.map(settingRow)), h('div.row',
    h('button.primary', { id: `save-${level}`, ...manage() }, 'Save'),
    button('', manage(), 'Reset to defaults', reset),
    h('span.unsaved'))));
}

function settingRow({ key, type, description, value, pending }) {
  const shared = { name: key, ...manage() };
  const next = pending ?? value;
  const words = key.slice(key.indexOf('.') + 1).replaceAll('_', ' ');
  let control = h('input', { type: 'text', value: next, required: true, ...shared });
  if (type === SWITCH) control = h('input', { type: 'checkbox', checked: next === 'true', ...shared });
  else if (type.includes('|')) control = select({ value: next, ...shared }, type.split('|'));
  return h('label.setting',
    h('span', words[0].toUpperCase() + words.slice(1), ' ', pending != null && badge(`pending; now ${value}`, 'warn'),
      h('small', PLAIN[key] ?? description)),
    control);
}

function runCard(state, last, cards) {
  const run = async () => {
    const edited = Object.keys(CARDS).filter((level) => Object.keys(draftOf(draftName(level))).length > 0);
    if (edited.length > 0 && !await confirmed('Save your edits first?', 'A run uses only the settings that are saved.', 'Save and run')) return;
    for (const level of edited) {
      try {
        await saveEdits(level);
      } catch (failure) {
        showError(cards[level], failure)?.focus();
        return;
      }
    }
    await runJob('/runs');
  };
  return card('Run', 'Reads what is new in the inputs of earlier runs.',
    state.new_generation && banner('The pending settings change what matches, so the run builds a new generation: a second set of groups, to compare before you use it.', 'warn'),
    h('div.row', button('primary', { id: 'run', ...manage() }, 'Run now', run),
      !manage().disabled && h('a', { href: link('rejects') }, 'All rejected records')),
    last?.error && banner(last.error, 'bad'),
    last?.result && [banner(outcome(last)), last.notes.map((note) => h('p.soft', h('bdi', note)))],
    state.generations.length > 1 && table([
      ['Generation', (each) => `Generation ${each.generation}`],
      ['Threshold', (each) => percent(each.threshold), 'number'],
      ['Near groups', (each) => count(each.near_groups), 'number'],
      ['', (each) => (each.active ? badge('active', 'good') : !manage().disabled && generationLink(each.generation)), 'number'],
    ], state.generations));
}

const generationLink = (number) => h('a', { href: link('generation', { number }) }, 'Compare and activate');

function outcome({ kind, result }) {
  const restored = restoredNote(result.restored);
  if (kind === 'activate') return `Generation ${result.generation} is active.${restored}`;
  if (!result.changed) return 'Nothing was new in the inputs.';
  const rejected = `${count(result.rejected)} rejected`;
  return [
    `Done: ${['added', 'replaced', 'updated'].map((key) => `${count(result[key])} ${key}`).join(', ')}, `,
    result.rejected > 0 ? h('a', { href: link('rejects', { since: result.previous_run }) }, rejected) : rejected,
    `.${restored}`,
    !result.active && [` Built generation ${result.generation}. `, generationLink(result.generation)],
  ];
}
