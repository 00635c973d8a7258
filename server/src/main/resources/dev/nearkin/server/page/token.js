// The token. It stays in the tab's session storage, and a new tab asks the open ones for it.

const KEY = 'nearkin-token';

const tabs = new BroadcastChannel(KEY);

export const token = () => sessionStorage.getItem(KEY);
const isNewTab = () => token() === null;
export const keepToken = (secret) => sessionStorage.setItem(KEY, secret);

/** The empty token that stays keeps this tab from taking another tab's, which may be someone else's. */
export function forgetToken() {
  sessionStorage.clear();
  keepToken('');
}

/** Signs out every tab that has this token. */
export function signOut() {
  tabs.postMessage({ forget: token() });
  forgetToken();
  location.reload();
}

/** Answers other tabs from now on. Calls `received` if one of them hands this tab a token. */
export function shareToken(received) {
  tabs.onmessage = ({ data }) => {
    if (!token()) {
      if (!data.offer || !isNewTab()) return;
      keepToken(data.offer);
      received();
    } else if (data.ask) {
      tabs.postMessage({ offer: token() });
    } else if (data.forget === token()) {
      forgetToken();
      location.reload();
    }
  };
  if (isNewTab()) tabs.postMessage({ ask: true });
}
