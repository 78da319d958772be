import { matchesInProse, replaceInProse } from '../platform/markdown';

/**
 * Not an index (`df[["a"]]`, `rows[[1]][[2]]`), a route's folder (`app/[[lang]]/page.tsx`), or a
 * footnote (`[[1]](#note)`), which Word and web pages are full of.
 */
const BRACKETS =
  /\[\[(?<!(?:[\w)$]|[\w)]\/|\w(?:\[\[?[^[\]\n]{0,80}\]\]?){1,4}\/?)\[\[)([^[\]\n]{1,500})\]\](?!\((?:#|https?:)|\/[\w+(])/g;

const CODE = [
  // A shell's test.
  /^\s(?=.*\s$).*(?:[$=<>!]|\s-[a-z]+\s)|^\s-[a-zA-Z]+\s/,
  // A list of strings or numbers, a catch-all route, or a POSIX class.
  /^\s*(?:(["']).*\1|[\d\s.-]+(?:,[\d\s.-]*)+|\.{3}.*|:\w+:.*)\s*$/,
  // An attribute of C++.
  /^(?:nodiscard|noreturn|fallthrough|maybe_unused|(?:un)?likely|(?:gnu|clang)::\w+)(?:\(.*)?$/,
];

/** What stands between the brackets of each `[[link]]`. Code is no link, in backticks or not. */
export function wikilinksIn(markdown: string): string[] {
  return matchesInProse(markdown, BRACKETS).flatMap(([, inner]) => (isCode(inner!) ? [] : inner!));
}

/** Puts what `rewrite` gives in the place of each link. Where it gives nothing, the link stays. */
export function withWikilinks(text: string, rewrite: (name: string) => string | undefined): string {
  return replaceInProse(text, BRACKETS, ([whole, inner]) =>
    isCode(inner!) ? whole : (rewrite(inner!.trim()) ?? whole),
  );
}

function isCode(inner: string): boolean {
  return CODE.some((pattern) => pattern.test(inner));
}
