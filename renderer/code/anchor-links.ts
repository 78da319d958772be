import type { Anchor } from '../../main/notes';
import { symbolHref } from './symbol-links';

/** Where a name in a note's backticks leads, if the note is anchored to it and it is still there. */
export function anchorHref(repo: string, anchors: Anchor[], written: string): string | undefined {
  const name = written.replace(/\(.*\)$/, '');
  const anchor = anchors.find(({ symbol, state }) => {
    const before = symbol.slice(0, -name.length);
    return state !== 'gone' && symbol.endsWith(name) && /(^|[:.#/])$/.test(before);
  });
  return anchor && symbolHref(repo, anchor.symbol);
}
