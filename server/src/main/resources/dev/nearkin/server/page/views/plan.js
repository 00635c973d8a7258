// Makes a plan, shows it, and applies exactly that one.

import { get, link, needs, open, save, session } from '../api.js';
import { badge, banner, button, bytes, card, confirmed, count, h, name, percent, plural } from '../dom.js';
import { checkbox, dropDraft, field, form, select, withDraft } from '../forms.js';
import { recentJobs, runJob } from '../jobs.js';
import { captioned, compareLink, insideLink, isSame, LEVELS } from '../names.js';
import { pagedTable } from '../tables.js';
import { addHold } from './holds.js';

const PAGE = 15;
const LOSSY = 'lossy';

/** The API takes a switch as a boolean or as its name. */
const isOn = (argument) => String(argument) === 'true';

/** By the task of each plan that a change of holds or a rollback has followed, the ids held since. */
const outdated = new Map();
let shownTask = null;

export function outdatePlan({ held, released } = {}) {
  outdated.set(shownTask, [...outdated.get(shownTask) ?? [], held].filter((id) => id !== released));
}

export default async function planCard(changed) {
  const draft = `plan ${session.domain}`;
  const jobs = await recentJobs();
  const at = jobs.findLastIndex((job) => job.arguments.domain === session.domain
    && (job.kind === 'plan' || (job.kind === 'dedup' && job.state === 'done')));
  const job = jobs[at];
  const last = job?.arguments ?? { level: 'near', lossless: true };
  const scan = async ({ level, threshold, allow_conflicts: allowed, lossless, contained }) => {
    await runJob('/plans', {
      level, threshold: threshold.trim() || null, allow_conflicts: Boolean(allowed), lossless: Boolean(lossless), contained: Boolean(contained),
    });
    dropDraft(draft);
  };
  const options = withDraft(draft, form('row', scan,
    field('Level', select({ name: 'level', value: last.level ?? 'near' }, Object.keys(LEVELS))),
    field('Threshold', h('input', { name: 'threshold', size: 8, placeholder: 'usual', value: last.threshold ?? '' })),
    checkbox('Only if no word is lost', { name: 'lossless', checked: isOn(last.lossless) }),
    checkbox('Even if facts differ', { name: 'allow_conflicts', checked: isOn(last.allow_conflicts) }),
    checkbox('Also documents inside others', { name: 'contained', checked: isOn(last.contained) }),
    h('button', { id: 'plan', ...needs('manage') }, 'Make a plan')));
  shownTask = job?.task;
  return card('Plan', 'In each group an anchor stays. A document is removed only if the anchor matches it directly, or contains it.',
    options, job && await outcome(job, jobs.slice(at + 1), changed));
}

async function outcome(job, later, changed) {
  if (job.state !== 'done') return job.error && banner(job.error, 'bad');
  const { rule, removals } = job.result;
  const stale = outdated.has(job.task) || later.some((each) => each.kind !== 'plan' && each.state === 'done');
  if (job.kind === 'dedup') return !stale && banner(rule ? `Applied rule ${rule}: ${plural(removals, 'removal')}.` : 'There was nothing to remove.');
  const refusal = later.findLast((each) => each.arguments.plan === job.result.plan)?.error;
  const again = button('', { id: 'again' }, 'Plan again', () => runJob('/plans', job.arguments));
  return [
    job.notes.map((note) => banner(note, 'warn')),
    (refusal || stale) && banner(h('div.row.spread',
      refusal ?? 'There have been changes since this plan. If they alter its removals, applying it is refused.', again), refusal ? 'bad' : 'warn'),
    summary(job),
    await rows(job, changed).catch((failure) => banner(failure.message, 'bad')),
  ];
}

function summary({ arguments: request, result }) {
  const { removals, documents, groups, bytes: size, lossy_removals: lossy } = result;
  const losses = lossy > 0 && `Words that the anchor lacks are lost in ${plural(lossy, 'removal')}.`;
  const terms = [`At the ${request.level ?? 'near'} level`, request.threshold && `from ${request.threshold}`,
    isOn(request.lossless) && 'only if no word is lost', isOn(request.allow_conflicts) && 'even if facts differ',
    isOn(request.contained) && 'also documents inside others'].filter(Boolean).join(', ');
  const show = (reason, text) => h('a', { href: link('dedup', { rows_reason: reason }) }, text);
  const apply = async () => {
    const detail = [`${terms}.`, losses, 'Only this plan is applied, and it can be rolled back.'].filter(Boolean);
    if (await confirmed(`Remove ${plural(removals, 'document')}?`, detail, 'Apply')) await runJob('/rules', { ...request, plan: result.plan });
  };
  return [
    banner(h('div.row.spread',
      h('div', h('strong', `Removes ${count(removals)} of ${plural(documents, 'document')} in ${plural(groups, 'group')} (${bytes(size)}).`), h('p', `${terms}. `, removals > 0 && show('duplicate', 'Show the removals'))),
      button('primary', { id: 'apply', disabled: removals === 0, ...needs('manage') }, 'Apply…', apply))),
    losses && banner([`${losses} To keep those documents, tick “Only if no word is lost” and make a new plan. `, show(LOSSY, 'Show them')], 'warn'),
  ];
}

function rows({ task, result }, changed) {
  let shown;
  const fetchPage = ({ q, reason, offset }) => {
    shown = reason === LOSSY ? { q, lossy: true } : { q, reason };
    return get(`/plans/${task}`, { ...shown, offset, limit: PAGE });
  };
  const reasons = [
    ['', `Every document (${count(result.documents)})`],
    ...(result.lossy_removals > 0 ? [[LOSSY, `Removed, and words are lost (${count(result.lossy_removals)})`]] : []),
    ...result.reasons.map((each) => [each.reason, `${each.reason === 'duplicate' ? 'Removed' : 'Kept'}: ${each.explanation} (${count(each.documents)})`]),
  ];
  const isAnchor = (row) => isSame(row.document, row.anchor);
  const anchor = (row) => (row.method === 'contained'
    ? insideLink(row.document, row.anchor, [row.remove ? 'inside ' : 'mostly inside ', name(row.anchor)])
    : compareLink(row.anchor, row.document, name(row.anchor)));
  const hold = (row) => (outdated.get(task)?.includes(row.document.id)
    ? badge('held', 'good')
    : button('hold', needs('manage'), 'Hold', async () => await addHold({ id: row.document.id }) && changed({ held: row.document.id })));
  return pagedTable('rows', fetchPage, [
    ['Document', (row) => captioned(row, row.signed && badge('signed'))],
    ['Action', (row) => (row.remove ? badge('remove', 'bad') : badge('keep', isAnchor(row) ? 'good' : ''))],
    ['Because', (row) => [h('span.soft', row.explanation), row.lost && h('div', badge('loses', 'warn'), ' ', h('bdi', row.lost)),
      isAnchor(row) && h('div.soft.optional', `weight ${count(row.weight)}, quality ${row.quality.toFixed(2)}`)], 'reason'],
    ['Anchor', (row) => !isAnchor(row) && anchor(row), 'id'],
    ['Score', (row) => !isAnchor(row) && row.method !== 'contained' && percent(row.score), 'number.optional'],
    ['', (row) => row.remove && hold(row), 'number'],
  ], 'There is no group.', {
    search: 'Part of an id',
    controls: [field('Show', select({ name: 'reason' }, reasons)),
      button('download', {}, 'Download', async () => save(await open(`/plans/${task}/csv`, shown), 'plan.csv'))],
  });
}
