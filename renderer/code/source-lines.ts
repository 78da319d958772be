import type { Token } from './highlight';

/** A name in the source that leads to a symbol. */
export interface SourceLink {
  name: string;
  href: string;
  possible: boolean;
}

export interface LinkedToken extends Token {
  link?: SourceLink;
}

const IDENTIFIER = /([\p{ID_Continue}$#]+)/u;

/** Splits out the names on one line that are known calls. */
export function withLinks(tokens: Token[], links: readonly SourceLink[] = []): LinkedToken[] {
  if (links.length === 0) return tokens;
  const split = tokens.flatMap((token): LinkedToken[] => {
    if (token.role === 'comment' || token.role === 'string') return [token];
    const parts = token.text.split(IDENTIFIER).filter((text) => text !== '');
    return parts.map((text) => {
      const matches = links.filter(({ name }) => name === text);
      // With two targets of one name on a line, nothing says which word means which.
      return { text, role: token.role, link: matches.length === 1 ? matches[0] : undefined };
    });
  });
  return withoutNamesakes(split);
}

/** In `total = cart.total()` only the word that is called leads to the method. */
function withoutNamesakes(tokens: LinkedToken[]): LinkedToken[] {
  const isCalled = (index: number): boolean => tokens[index + 1]?.text.startsWith('(') ?? false;
  const called = new Set(tokens.filter((_, index) => isCalled(index)).map(({ link }) => link));
  return tokens.map((token, index) =>
    called.has(token.link) && !isCalled(index) ? { ...token, link: undefined } : token,
  );
}

/** Removes the indentation that every line shares, so that a method starts at the margin. */
export function dedented(source: string): string {
  let shared: string | undefined;
  for (const [indent] of source.matchAll(/^[ \t]*(?=\S)/gm)) {
    shared ??= indent;
    while (!indent.startsWith(shared)) shared = shared.slice(0, -1);
  }
  return shared ? source.replace(new RegExp(`^${shared}`, 'gm'), '') : source;
}
