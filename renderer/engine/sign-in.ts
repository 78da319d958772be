const STORAGE_KEY = 'cairn-token';

/** The token for this tab. One that came in the address is taken out of it and its history. */
export function currentToken(): string | undefined {
  keepTokenFromAddress();
  // Opening a sign-in link in a tab that is already here changes only the fragment.
  addEventListener('popstate', () => keepTokenFromAddress() && location.reload());
  return sessionStorage.getItem(STORAGE_KEY) ?? undefined;
}

/** Takes a whole sign-in link, or the token alone. */
export function signIn(pasted: string): void {
  sessionStorage.setItem(STORAGE_KEY, tokenIn(pasted) ?? pasted.trim());
  location.reload();
}

export function hasToken(): boolean {
  return sessionStorage.getItem(STORAGE_KEY) !== null;
}

function keepTokenFromAddress(): boolean {
  const token = tokenIn(location.hash);
  if (!token) return false;
  sessionStorage.setItem(STORAGE_KEY, token);
  history.replaceState(history.state, '', location.pathname);
  return true;
}

function tokenIn(address: string): string | undefined {
  return /#token=([^&\s]+)/.exec(address)?.[1];
}
