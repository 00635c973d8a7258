// What a comparison found, beside the texts: the score, the facts that differ, and what either would lose.

import { get, pairOf } from './api.js';
import { badge, button, card, count, fill, h, name, percent, plural } from './dom.js';
import { insideLink, LEVELS } from './names.js';
import { table } from './tables.js';

const FIRST_FACTS = 5;
const FACTS_AT_ONCE = 200;
const MOSTLY = 0.8;

export function verdict(pair) {
  const inside = (inner, outer, coverage) => coverage >= MOSTLY && !pair.level && inner.bytes <= outer.bytes
    && h('p', insideLink(inner, outer, [`${percent(coverage)} of `, name(inner), ' stands in the other. See where']));
  const byPhrases = pair.total_shingles > 0 && pair.level !== 'exact' && pair.level !== 'text';
  return h('section.card',
    h('div',
      h('div.row',
        h('h2.large', `${percent(pair.score)} similar`),
        pair.level ? badge(`${pair.level}: ${LEVELS[pair.level].toLowerCase()}`, 'good') : badge('no direct match'),
        pair.conflict && badge('facts differ', 'warn')),
      h('p.soft', pair.explanation,
        byPhrases && ` To match, this pair needs ${percent(pair.threshold)}. A shingle is a phrase of a few words.`),
      inside(pair.a, pair.b, pair.a_coverage) || inside(pair.b, pair.a, pair.b_coverage)),
    pair.model && opinion(pair.model));
}

function opinion({ posterior, threshold, contributions }) {
  return h('details',
    h('summary', `Chance of one concept, by the model: ${percent(posterior)}. It groups from ${percent(threshold)}.`),
    table([
      ['Evidence', (term) => term.name],
      ['Value', (term) => percent(term.value), 'number'],
      ['Speaks for (+) or against (−)', (term) => `${term.log_odds > 0 ? '+' : ''}${count(Number(term.log_odds.toFixed(2)))}`, 'number'],
    ], contributions));
}

export function conflictingFacts(pair) {
  if (!pair.conflict) return null;
  const { total_facts: total } = pair;
  const passage = (side, tag) => (change) => {
    const fact = change[side];
    if (!fact) return h('span.soft', '(nothing)');
    // The context may begin and end within a word.
    const [before, after] = [fact.before.replace(/^\S*\s/, '… '), fact.after.replace(/\s\S*$/, ' …')];
    return [h('span.soft', before), h(tag, fact.text), h('span.soft', after)];
  };
  const columns = [['In the first', passage('a', 'del')], ['In the second', passage('b', 'ins')]];
  const list = h('div.stack.facts');
  const show = (facts) => {
    const more = async () => {
      const page = await get('/compare/facts', { ...pairOf(pair.a, pair.b), offset: facts.length, limit: FACTS_AT_ONCE });
      show([...facts, ...page.items]);
    };
    const left = total - facts.length;
    fill(list, table(columns, facts, 'They are marked in the texts.'), left > 0 && h('div.row',
      h('span.soft', `${count(left)} more ${left === 1 ? 'is' : 'are'} not shown.`),
      button('', { id: 'more-facts' }, left > FACTS_AT_ONCE ? `Show the next ${FACTS_AT_ONCE}` : 'Show all', more)));
  };
  show(pair.facts.slice(0, FIRST_FACTS));
  return card(`Facts that differ, in ${plural(total, 'place')}`,
    ['Numbers, dates and words such as “not”. Dedup keeps both, unless they are labelled duplicates or the plan allows differing facts or documents inside others.',
      pair.moved_facts > 0 && ` Not listed: ${plural(pair.moved_facts, 'fact')} that only moved, with the text marked blue.`], list);
}

export function losses(pair) {
  const lost = (document, { words, extras }) => h('div',
    h('p.soft', 'Without ', name(document)),
    words && h('p', badge('words', 'warn'), ' ', h('bdi', words)),
    extras.map((extra) => h('p.extras', badge('beyond the text', 'warn'), ` ${extra}`)),
    !words && extras.length === 0 && h('p', pair.extras_known ? 'Nothing: the other has all of it.' : 'None of its text.'));
  return card('What would be lost',
    `The first words that the other lacks or has in another order. ${pair.extras_known
      ? 'Pictures and the like count too, but not attachments.' : 'Only the texts were compared, since an earlier release read them.'}`,
    h('div.columns.losses', lost(pair.a, pair.only_in_a), lost(pair.b, pair.only_in_b)));
}
