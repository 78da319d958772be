const STORAGE_KEY = 'last-look';
/** To open a session and come back is still the same look. */
const SAME_LOOK_MS = 10 * 60_000;

/** When the person last had Home before them, before the look that is going on. 0 for never. */
export function lookBegan(now = Date.now()): number {
  const { since = 0, leftAt = 0 } = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '{}') as Record<
    string,
    number
  >;
  return now - leftAt < SAME_LOOK_MS ? since : leftAt;
}

export function lookEnded(since: number, now = Date.now()): void {
  localStorage.setItem(STORAGE_KEY, JSON.stringify({ since, leftAt: now }));
}
