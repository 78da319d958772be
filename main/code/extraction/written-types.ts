/** A dotted name with its bracketed arguments. A bare list, as `Callable` takes, has no path. */
export interface TypeSyntax {
  path: string[];
  items: TypeSyntax[];
}

const TOKEN = /\.\.\.|[\p{L}\p{N}_$.]+|[[\],|]/gu;
const MAX_TOKENS = 200;

/** Reads a type that grammars leave as text: one in quotes, or in a doc comment. */
export function parseWrittenType(text: string): TypeSyntax {
  const tokens = (text.replace(/\.?</g, '[').replaceAll('>', ']').match(TOKEN) ?? [])
    .slice(0, MAX_TOKENS)
    .reverse();
  const take = (token: string): boolean => tokens.at(-1) === token && tokens.pop() === token;

  const readUnion = (): TypeSyntax => {
    const first = readSingle();
    return take('|') ? { path: ['Union'], items: [first, readUnion()] } : first;
  };

  const readSingle = (): TypeSyntax => {
    const name = tokens.at(-1) === '[' ? undefined : tokens.pop();
    const items: TypeSyntax[] = [];
    if (take('[')) {
      while (tokens.length > 0 && !take(']')) {
        items.push(readUnion());
        take(',');
      }
    }
    return { path: name === '...' ? [name] : (name?.split('.') ?? []), items };
  };

  const type = readUnion();
  // Words left over mean that this was prose rather than a type.
  return tokens.length > 0 ? { path: [], items: [] } : type;
}
