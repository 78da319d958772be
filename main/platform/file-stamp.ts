import { statSync, type Stats } from 'node:fs';

/** Changes whenever the file does. Empty when it is not there, or cannot be reached. */
export function stampOf(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? stampFrom(stats) : '';
  } catch {
    return '';
  }
}

export function stampFrom({ ino, size, mtimeMs, ctimeMs }: Stats): string {
  return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
}
