// The model's figures, above the pairs that would teach it most.

import { EVERY_DOMAIN, get, needs, session } from '../api.js';
import { button, card, count, figures, fill, h, heading, percent, plural } from '../dom.js';
import { runJob } from '../jobs.js';
import { Queue } from '../queue.js';

const INTRO = 'The pairs that would teach the model most, one after another.';

/** By domain: the queue, which outlasts a look at another view, and the figures before a training. */
const queues = new Map();
const earlier = new Map();

export default async function label(values, { signal }) {
  const { domain } = session;
  const model = await get('/model');
  const train = (id, text, style) => button(style, { id, ...needs('manage', EVERY_DOMAIN) }, text, () => {
    earlier.set(domain, model);
    return runJob('/concepts/build');
  });
  if (!model.built) {
    return [heading('Label', INTRO), card('There are no scored pairs yet',
      'A concept build finds looser matches than the near level does, and trains a first model.',
      h('div', train('build', 'Build concepts', 'primary')))];
  }
  if (!queues.has(domain)) queues.set(domain, new Queue(domain));
  const queue = queues.get(domain);
  const scores = h('div.stack.scores', modelFigures(model, earlier.get(domain)));
  await queue.open(signal, () => get('/model', { domain }).then((now) => fill(scores, modelFigures(now, earlier.get(domain)))));
  return [h('div.row.spread', heading('Label', INTRO), train('retrain', 'Retrain', '')), scores, queue.element];
}

addEventListener('jobended', ({ detail }) => detail.task.kind === 'plan' || queues.forEach((queue) => queue.outdate()));

function modelFigures(model, before) {
  const share = (title, key, meaning) =>
    [title, percent(model[key]), before?.[key] != null && before[key] !== model[key] ? `was ${percent(before[key])}` : meaning];
  return figures(
    ['Labels', count(model.labels), model.evaluated > 0 ? `cross-validated on ${plural(model.evaluated, 'label')}` : 'label, then retrain'],
    share('Precision', 'precision', 'of the pairs it groups are right'),
    share('Recall', 'recall', 'of the right pairs are found'),
    share('F1', 'f1', 'both in one figure'));
}
