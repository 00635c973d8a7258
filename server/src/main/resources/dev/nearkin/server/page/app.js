// Signs in, and shows the view that the address names.

import { link, may, send, session } from './api.js';
import { banner, button, fill, h, heading, notify } from './dom.js';
import { field, form, select, showError } from './forms.js';
import { resumeJob } from './jobs.js';
import { onKeys, stepRows } from './keys.js';
import { address, leavePlace, noteAddress, restorePlace } from './place.js';
import { forgetToken, keepToken, shareToken, signOut, token } from './token.js';
import compare from './views/compare.js';
import dedup from './views/dedup.js';
import documentView from './views/document.js';
import generation from './views/generation.js';
import group from './views/group.js';
import groups from './views/groups.js';
import help from './views/help.js';
import inside from './views/inside.js';
import label from './views/label.js';
import match from './views/match.js';
import overlayCard from './views/overlay.js';
import overview from './views/overview.js';
import passages from './views/passages.js';
import rejects from './views/rejects.js';
import settings from './views/settings.js';
import thread from './views/thread.js';
import threads from './views/threads.js';

/** Each tab, with its own view first. */
const TABS = {
  Overview: { overview },
  Groups: { groups, group, document: documentView },
  Compare: { compare },
  Match: { match },
  Passages: { passages, inside },
  Threads: { threads, thread },
  Label: { label },
  Dedup: { dedup },
  Settings: { settings, generation, rejects },
  Help: { help },
};
const UNAUTHORIZED = 401;

const [main, nav, brand, account] = ['main', 'nav', '.brand', '#account'].map((part) => document.querySelector(part));
let visit = new AbortController();

async function show() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  main.setAttribute('aria-busy', 'true');
  const content = token() ? await view(signal).catch(explain) : signIn();
  if (!signal.aborted) {
    const filter = main.querySelector(':is(select, [type=checkbox], [type=number]):focus')?.name;
    fill(main, content);
    main.setAttribute('aria-busy', 'false');
    restorePlace(filter);
  }
}

function redraw() {
  leavePlace(location.href);
  return show();
}

/** A view gets the address's values, a signal that it has been left, and a way to draw itself anew. */
async function view(signal) {
  const own = await (await send('/session')).json();
  signal.throwIfAborted();
  const { view: path, values: { domain = own.domains[0] ?? '', ...values } } = address();
  const tab = Object.keys(TABS).find((each) => Object.hasOwn(TABS[each], path)) ?? 'Overview';
  const known = own.domains.length === 0 || own.domains.includes(domain);
  Object.assign(session, own, { domain: known ? domain : own.domains[0] });
  drawHeader(tab);
  if (!known) return banner(['This token shows no domain “', h('bdi', domain), '”. Choose a view above.'], 'warn');
  if (!may('view')) return [banner('This token lacks the permission view, so it shows no documents.', 'warn'), overlayCard()];
  noteAddress();
  const draw = Object.hasOwn(TABS[tab], path) ? TABS[tab][path] : overview;
  const [content] = await Promise.all([draw(values, { signal, redraw: () => signal.aborted || redraw() }), resumeJob()]);
  return content;
}

function drawHeader(current) {
  document.title = `${current} · nearkin`;
  brand.href = link('overview');
  fill(nav, Object.keys(TABS).map((tab) =>
    h('a', { href: link(tab.toLowerCase()), ...(tab === current && { 'aria-current': 'page' }) }, tab)));
  const onchange = (event) => location.assign(link(current.toLowerCase(), { domain: event.target.value }));
  fill(account,
    session.domains.some(Boolean) && select(
      { 'aria-label': 'Domain', value: session.domain, onchange },
      session.domains.map((domain) => [domain, domain || '(no domain)'])),
    h('bdi.optional', session.name),
    button('', {}, 'Sign out', signOut));
}

function explain(failure) {
  if (failure.status !== UNAUTHORIZED) return banner(failure.message, 'bad');
  forgetToken();
  return signIn(failure.message);
}

function signIn(problem) {
  fill(nav);
  fill(account);
  const submit = (values) => {
    keepToken(encodeURIComponent(values.token.trim()));
    return show();
  };
  const element = form('card.sign-in', submit,
    heading('Sign in', 'Open the link that nearkin serve printed, or paste a token from nearkin tokens add.'),
    field('Token', h('input', { name: 'token', type: 'password', required: true, autofocus: true })),
    h('button.primary', 'Sign in'));
  showError(element, problem && { argument: 'token', message: problem });
  return element;
}

/** A link's token is in the fragment, which no request carries. It leaves the history at once. */
function takeTokenFromLink() {
  if (!location.hash.startsWith('#token=')) return;
  keepToken(location.hash.slice('#token='.length));
  history.replaceState(null, '', '#/overview');
}

addEventListener('hashchange', ({ oldURL }) => {
  // An open question or a notice was about the view that is being left.
  document.querySelector('dialog')?.close();
  fill(document.querySelector('#notice'));
  if (main.ariaBusy === 'false') leavePlace(oldURL);
  takeTokenFromLink();
  show();
});
addEventListener('jobended', ({ detail: { task, title, view: owner, href } }) => {
  if (address().view === owner) redraw();
  else if (task.state === 'done') notify([`${title} has ended. `, h('a', { href }, 'See the result')]);
  if (task.state === 'failed') notify(task.error, 'bad');
});
onKeys({
  j: () => stepRows(1),
  k: () => stepRows(-1),
  '/': () => main.querySelector('[type=search]')?.focus(),
  '?': () => location.assign(link('help')),
});
history.scrollRestoration = 'manual';
takeTokenFromLink();
shareToken(show);
show();
