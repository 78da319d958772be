/** `12,400`. */
export function figure(count: number): string {
  return count.toLocaleString('en-US');
}

/** `1 file`, `1,200 files`. */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${figure(count)} ${count === 1 ? singular : plural}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Those of `facts` that are there, as one line. */
export function dotted(...facts: (string | false | null | undefined)[]): string {
  return facts.filter(Boolean).join(' · ');
}

export function withoutBackticks(text: string): string {
  return text.replaceAll('`', '');
}

export function duration(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

/** The time, with the date unless it is today. "2 minutes ago" would need an idle window to redraw. */
export function moment(timestamp: string, now = new Date()): string {
  const date = new Date(timestamp);
  const isToday = date.toDateString() === now.toDateString();
  const day = isToday ? {} : ({ month: 'short', day: 'numeric' } as const);
  return date.toLocaleString(undefined, { ...day, hour: 'numeric', minute: '2-digit' });
}

/** For a column of times that may span years: the time today, else the day. */
export function shortMoment(timestamp: string, now = new Date()): string {
  const hasTime = timestamp.includes('T');
  const isToday = new Date(timestamp).toDateString() === now.toDateString();
  return hasTime && isToday
    ? moment(timestamp, now)
    : day(hasTime ? timestamp : `${timestamp}T00:00`, now);
}

/** `Mar 4`, with the year unless it is this one. */
export function day(timestamp: string | number, now = new Date()): string {
  const date = new Date(timestamp);
  const year = date.getFullYear() === now.getFullYear() ? undefined : 'numeric';
  return date.toLocaleDateString(undefined, { year, month: 'short', day: 'numeric' });
}

export function dateAndTime(timestamp: string): string {
  return new Date(timestamp).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function megabytes(bytes: number): string {
  return bytes < 1e5 && bytes > 0
    ? `${Math.ceil(bytes / 1e3)} KB`
    : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** A share from 0 to 1. Only the whole is 100%. */
export function percent(share: number): string {
  return `${Math.min(Math.round(share * 100), share < 1 ? 99 : 100)}%`;
}

/** The last part of a path, on any system. */
export function folderName(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? path;
}

/** In lower case. */
export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
