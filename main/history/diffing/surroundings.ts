import type { Surroundings } from '../store/records';
import type { Outline, Version } from './outline';

/** On each side. The nearest may be gone too by the time that it is restored. */
const NEIGHBOURS = 3;
const MOST_BLANK_LINES = 2;

/** The symbols that stand beside this one, at its own depth. */
export function surroundingsOf(version: Version, { versions }: Outline): Surroundings {
  const indent = indentOf(version);
  const isBeside = (other: Version): boolean =>
    other.kind !== 'module' &&
    indentOf(other) === indent &&
    (indent === '' || other.parentId === version.parentId);
  const nearest = (isAbove: boolean) =>
    versions
      .map((other) => {
        const gap = isAbove ? linesBetween(other, version) : linesBetween(version, other);
        return { other, isAbove, gap };
      })
      .filter(({ other, gap }) => gap >= 0 && isBeside(other))
      .sort((a, b) => a.gap - b.gap)
      .slice(0, NEIGHBOURS);
  const all = [...nearest(true), ...nearest(false)].sort((a, b) => a.gap - b.gap);
  return {
    neighbours: all.map(({ other, isAbove }) => ({ id: other.id, isAbove })),
    blankLines: Math.min(all[0]?.gap ?? 1, MOST_BLANK_LINES),
  };
}

function linesBetween(upper: Version, lower: Version): number {
  return lower.startLine - (lower.doc?.length ?? 0) - upper.endLine - 1;
}

function indentOf({ source }: Version): string {
  return /^[ \t]*/.exec(source ?? '')?.[0] ?? '';
}
