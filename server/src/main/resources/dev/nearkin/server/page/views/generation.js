// What another generation would change, and the way to activate it.

import { get, link } from '../api.js';
import { banner, button, card, confirmed, count, h, heading, name, plural } from '../dom.js';
import { runJob } from '../jobs.js';
import { compareLink } from '../names.js';
import { table } from '../tables.js';
import { longText } from '../text.js';

const OPENING = 200;
const CHANGES = {
  merged: ['Merged', 'These were apart, and would be in one group.'],
  split: ['Split', 'These were in one group, and would be apart.'],
  pivots: ['Another pivot', 'The same members, represented by the second in place of the first.'],
};

export default async function generation({ number }) {
  const path = `/generations/${encodeURIComponent(number)}`;
  const { active, lags, removals, settings, levels } = await get(path);
  const back = h('a', { href: link('settings') }, '← Settings');
  if (active === Number(number)) return [back, heading(`Generation ${active} is active`)];
  const recheck = removals > 0
    && `Dedup has removed ${plural(removals, 'document')}. Those that are not duplicates under these settings come back. Switching back does not remove them again.`;
  const activate = async () => {
    if (!await confirmed(`Activate generation ${number}?`, ['Every domain then has its groups and pivots.', recheck].filter(Boolean), 'Activate')) return;
    location.replace(link('settings'));
    await runJob(`${path}/activate`);
  };
  const value = (key) => (setting) => h('span.text', longText(setting[key].replace(/^\|/gm, ''), OPENING) || '(none)');
  return [
    back,
    h('div.row.spread', heading(`Generation ${number}`, `Compared with generation ${active}, which is active, in every domain.`),
      button('primary', { id: 'activate' }, 'Activate…', activate)),
    recheck && banner(recheck, 'warn'),
    lags && banner('It lacks the latest runs, and catches up when it is activated. Only the documents that both have are compared.', 'warn'),
    h('div.columns',
      card('Settings that differ', null, table([
        ['Setting', (setting) => setting.key], ['Now', value('active')], ['If activated', value('value')],
      ], settings, 'None.')),
      card('Groups that change', null, table([
        ['Level', (level) => level.level],
        ...Object.entries(CHANGES).map(([key, [title]]) => [title, (level) => count(level[key].groups), 'number']),
      ], levels))),
    levels.map((level) => Object.entries(CHANGES).map(([key, words]) => examples(level.level, level[key], words))),
  ];
}

function examples(level, { groups, examples: pairs }, [title, meaning]) {
  return groups > 0 && card(`${title} at ${level}`, `${meaning}${groups > pairs.length ? ` The first ${pairs.length} of ${count(groups)}.` : ''}`, table([
    ['Example', ({ domain, a, b }) => compareLink(a, b, [name(a), ' ↔ ', name(b)], { domain })],
    ...(pairs.some(({ domain }) => domain) ? [['Domain', ({ domain }) => h('bdi', domain), 'soft']] : []),
  ], pairs));
}
