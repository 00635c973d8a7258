// The chosen domain, what the token permits, and the calls to the server.

import { h } from './dom.js';
import { token } from './token.js';

const KEEP_DOWNLOAD_MILLIS = 60000;

export const session = { domain: '', permissions: [] };

export const may = (permission, { everyDomain = false } = {}) =>
  session.permissions.includes(permission) && (!everyDomain || session.every_domain);

/** The properties of a control that needs a permission. The server checks it again. */
export function needs(permission, { everyDomain = false } = {}) {
  const title = `This needs the permission ${permission}${everyDomain ? ' on every domain' : ''}.`;
  return may(permission, { everyDomain }) ? {} : { disabled: true, title };
}

export const EVERY_DOMAIN = { everyDomain: true };

const query = (values) => new URLSearchParams(Object.entries(values).filter(([, value]) => value != null));

/** The address of a view, in the chosen domain. */
export function link(view, values = {}) {
  const rest = String(query({ domain: session.domain || null, ...values }));
  return `#/${view}${rest && '?'}${rest}`;
}

/** Two documents, as the routes that take a pair name them. */
export const pairOf = (a, b) => ({ a: a.id, a_version: a.version, b: b.id, b_version: b.version });

export async function send(path, body) {
  const headers = { Authorization: `Bearer ${token()}` };
  const request = body ? { method: 'POST', body: JSON.stringify({ domain: session.domain, ...body }) } : {};
  const response = await fetch(`api/v1${path}`, { headers, ...request }).catch(() => {
    throw new Error('The server does not answer. Is nearkin serve still running?');
  });
  if (response.ok) return response;
  const { error, argument } = await response.json().catch(() => ({ error: `The server answered ${response.status}.` }));
  throw Object.assign(new Error(error), { status: response.status, argument });
}

export const open = (path, values = {}) => send(`${path}?${query({ domain: session.domain, ...values })}`);
export const get = async (path, values) => (await open(path, values)).json();
export const post = async (path, body = {}) => (await send(path, body)).json();

/** Hands an answer to the browser as a download. */
export async function save(response, fileName) {
  const href = URL.createObjectURL(await response.blob());
  h('a', { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MILLIS);
}

/** Turns a refusal of one argument into `{ failure }`, for a view that shows it beside its field. */
export function wrongArgument(failure) {
  if (!failure.argument) throw failure;
  return { failure };
}
