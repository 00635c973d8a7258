// Starts jobs, and follows them above whichever view is open. The server remembers them.

import { get, link, may, post, send } from './api.js';
import { fill, h, notify } from './dom.js';

const POLL_MILLIS = 400;
const KINDS = {
  run: ['The run', 'settings'],
  activate: ['The activation', 'settings'],
  concepts: ['The training', 'label'],
  passages: ['The search for passages', 'passages'],
  threads: ['The search for threads', 'threads'],
  plan: ['Planning', 'dedup'],
  dedup: ['Applying the plan', 'dedup'],
};

let followed = null;

/** This token's jobs, the oldest first. */
export const recentJobs = async () => (may('manage') ? (await (await send('/tasks')).json()).items : []);

/** Resolves to the task once it is done, and rejects if it fails. */
export async function runJob(path, body = {}) {
  const task = await follow(await post(path, body));
  if (task.state === 'failed') throw new Error(task.error);
  return task;
}

/** Takes up a job that was started before a reload, or in another tab. */
export async function resumeJob() {
  const running = !followed && (await recentJobs()).find((task) => task.state === 'running');
  if (running && !followed) follow(running).catch(({ message }) => notify(message, 'bad'));
}

/** At the end, the event `jobended` has the task and the address of the view that shows its result. */
async function follow(started) {
  let task = started;
  const [title, view] = KINDS[task.kind];
  const href = link(view, { domain: task.arguments.domain || null });
  const [phase, bar] = [h('span.soft'), h('progress', { 'aria-label': 'Progress' })];
  const place = document.querySelector('#job');
  followed = task.task;
  fill(place, h('a', { href }, `${title} is under way`), phase, bar);
  try {
    while (task.state === 'running') {
      fill(phase, `${task.phase}…`);
      if (task.progress == null) bar.removeAttribute('value');
      else bar.value = task.progress;
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLIS));
      task = await get(`/tasks/${task.task}`);
    }
  } finally {
    followed = null;
    fill(place);
  }
  dispatchEvent(new CustomEvent('jobended', { detail: { task, title, view, href } }));
  return task;
}
