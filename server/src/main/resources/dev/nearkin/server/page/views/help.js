// The keys, and the page's terms in plain words.

import { card, h, heading } from '../dom.js';
import { LEVELS } from '../names.js';
import { table } from '../tables.js';

const KEYS = [
  ['J K', 'The next or previous row of a list, or difference of a pair. Enter opens a row.'],
  ['N P', 'The next or previous member, in a pair that was opened from a group.'],
  ['D S U', 'Label a pair as duplicate, same concept or unrelated.'],
  ['N Z', 'In Label: skip a pair, or undo your last answer.'],
  ['/', 'Go to the search field.'],
  ['?', 'This page.'],
];

const TERMS = [
  ['Domain', 'The documents that may be compared with each other, such as one matter.'],
  ['Level', Object.entries(LEVELS).map(([level, meaning]) => `${level}: ${meaning.toLowerCase()}.`).join(' ')],
  ['Group', 'Documents that match, directly or through other members. Not all of them need be copies of each other.'],
  ['Pivot', 'The member that represents a group. The others are measured against it.'],
  ['Shingle', 'A phrase of a few words. Similarity is the share of all their phrases that two documents have in common.'],
  ['Threshold', 'The similarity that two documents need to match.'],
  ['Facts, conflict', 'Numbers, dates and words such as “not” or “must”. Two documents conflict if these differ. Other changes of meaning are not noticed.'],
  ['Bridge', 'A match between two older groups, which are kept apart so that no pivot changes.'],
  ['Inclusive', 'An email that has to be read: no later one of its thread has all its words and attachments. A spare email is a further copy of one message.'],
  ['Anchor', 'The document that dedup keeps in place of its duplicates.'],
  ['Removed', 'Marked to be left out of an export. No file is touched, and it can be undone.'],
  ['Hold', 'Keeps a document from being removed or deleted.'],
  ['Generation', 'The groups under one choice of settings. One generation is active.'],
  ['Overlay', 'A file that hands the groups to a review platform.'],
];

export default function help() {
  const keys = ([names]) => names.split(' ').map((key) => h('kbd.shown', key));
  return [
    heading('Help'),
    h('div.columns.top',
      card('Words', null, table([['Word', ([term]) => h('strong', term)], ['', ([, meaning]) => meaning]], TERMS)),
      card('Keys', null, table([['Key', keys, 'keys'], ['', ([, meaning]) => meaning]], KEYS))),
  ];
}
