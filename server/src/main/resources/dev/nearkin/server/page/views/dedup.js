// The plan, the applied rules and the holds.

import { heading } from '../dom.js';
import holdsCard from './holds.js';
import planCard, { outdatePlan } from './plan.js';
import rulesCard from './rules.js';

export default async function dedup(values, { redraw }) {
  const changed = (change) => {
    outdatePlan(change);
    return redraw();
  };
  return [
    heading('Dedup', 'Set duplicates aside, with an undo. No source file is touched.'),
    await Promise.all([planCard(changed), rulesCard(values.rule, changed), holdsCard(changed)]),
  ];
}
