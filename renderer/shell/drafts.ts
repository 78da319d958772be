const PREFIX = 'draft:';

/** Half-written text, kept outside the page so that it outlasts a view, a reload and a restart. */
export const drafts = {
  read: (key: string): string | undefined => localStorage.getItem(PREFIX + key) ?? undefined,
  keep: (key: string, text: string): void => localStorage.setItem(PREFIX + key, text),
  drop: (key: string): void => localStorage.removeItem(PREFIX + key),
};
