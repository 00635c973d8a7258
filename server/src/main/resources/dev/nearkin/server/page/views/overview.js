import { get, link } from '../api.js';
import { chart } from '../chart.js';
import { bytes, card, count, figures, h, heading, percent, plural } from '../dom.js';
import { LEVELS } from '../names.js';
import { table } from '../tables.js';

const FEWEST_SIZES = 6;

export default async function overview() {
  const report = await get('/report');
  const main = report.levels.findLast(({ level }) => level !== 'concept');
  return [
    heading('Overview', report.run > 0 && `As of run ${report.run}.`),
    figures(
      ['Documents', count(report.documents), bytes(report.bytes)],
      main && [`Groups at ${main.level}`, count(main.groups), `with ${plural(main.members, 'document')}`],
      main && ['Dedup could save', `≤ ${count(main.redundant)}`,
        [`${main.level} duplicates, ${bytes(main.redundant_bytes)}. `, h('a', { href: link('dedup') }, 'Make a plan')]],
      ['Removed so far', count(report.removed), 'each with an undo']),
    card('Levels', 'Each group has one pivot, which represents it. Its other members count as redundant.', levels(report)),
    h('div.columns',
      main && card('Group sizes', `How many ${main.level} groups there are of each size.`, sizes(main)),
      report.similarities.length > 0 && card('Similarity with the pivot',
        'A member below the threshold joined through another, or is long.', similarities(report))),
    h('div.columns', reviewed(report), upkeep(report)),
  ];
}

function levels(report) {
  return table([
    ['Level', ({ level }) => h('a', { href: link('groups', { level }) }, h('strong', level))],
    ['What members have in common', ({ level }) => LEVELS[level], 'soft.optional'],
    ['Groups', (level) => count(level.groups), 'number'],
    ['Documents', (level) => count(level.members), 'number'],
    ['Redundant', (level) => count(level.redundant), 'number'],
    ['Size', (level) => bytes(level.redundant_bytes), 'number.optional'],
    ['Share', (level) => percent(level.prevalence), 'number'],
  ], report.levels, 'Every level is switched off.');
}

function sizes(level) {
  const shown = Math.max(FEWEST_SIZES, level.sizes.findLastIndex(({ groups }) => groups > 0) + 1);
  return chart(level.sizes.slice(0, shown).map(({ size, groups }) =>
    ({ value: groups, tick: size.replace('-', '–\u200b'), title: `${plural(groups, 'group')} of size ${size}` })));
}

function similarities(report) {
  const threshold = Math.floor(report.threshold * 100 + 1e-6);
  const lowest = report.similarities.findIndex((members) => members > 0);
  const first = Math.max(0, Math.floor(Math.min(threshold - 10, lowest < 0 ? 100 : lowest) / 10) * 10);
  return chart(report.similarities.map((members, share) => ({
    value: members,
    title: `${plural(members, 'member')} at ${share}%`,
    tick: share % (first < 70 ? 10 : 5) === 0 && `${share}%`,
    marker: share === threshold && `threshold ${percent(report.threshold)}`,
    faint: share < threshold,
  })).slice(first));
}

function reviewed(report) {
  return card('Against labels', 'How each level agrees with the pairs that people have labelled.', table([
    ['Level', (row) => row.level],
    ['Labels', (row) => count(row.labels), 'number'],
    ['Grouped rightly (precision)', (row) => percent(row.precision), 'number'],
    ['Duplicates found (recall)', (row) => percent(row.recall), 'number'],
  ], report.reviewed.filter((row) => row.labels > 0), h('a', { href: link('label') }, 'Label the first pairs')));
}

function upkeep({ backlog, orphaned_edges: orphans, retrieval }) {
  return card('Upkeep', null, table([['What', (row) => row[0]], ['Now', (row) => row[1], 'number']], [
    ['Documents added since the model was trained', count(backlog.concept_build)],
    ['Documents not in the newest generation', count(backlog.newest_generation)],
    ['Matches with a deleted document', count(orphans)],
    ['Search hits hidden as duplicates', `${count(retrieval.folded)} of ${count(retrieval.hits)}`],
  ]));
}
