import type { Disc } from './arrange';

/** The last arrangement of each map, so that it is where the reader left it after a restart too. */

export function rememberedDiscs(name: string): Disc[] {
  try {
    const discs: unknown = JSON.parse(localStorage.getItem(`map:${name}`) ?? '[]');
    return Array.isArray(discs) ? discs : [];
  } catch {
    return [];
  }
}

export function rememberDiscs(name: string, discs: readonly Disc[]): void {
  const fields: (keyof Disc)[] = ['key', 'x', 'y', 'r', 'hue', 'files'];
  try {
    localStorage.setItem(`map:${name}`, JSON.stringify(discs, fields));
  } catch {
    // With storage full or turned off, the next visit arranges the map anew.
  }
}
