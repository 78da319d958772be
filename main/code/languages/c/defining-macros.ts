const DEFINITION = /^[ \t]*#[ \t]*define[ \t]+(\w+)\(([\w, \t]*)\)((?:\\\r?\n|.)+)/gm;
/** A type, then a name and its parameters. */
const FUNCTION_HEAD =
  /^(?!(?:do|if|for|while|return|switch)\b)\w[\w \t*]*[ \t*][\w# ]+\([^()]*\)\s*(?:$|\{)/;
const MAX_EXPANSION = 2000;

/**
 * Expands the file's own macros that define a function, where one starts a line. Only the head is
 * kept of a body that the macro supplies, since its calls are already the macro's.
 */
export function withDefinitionsExpanded(source: string): string {
  const heads = new Map<string, { parameters: string[]; head: string }>();
  for (const [, name = '', parameters = '', text = ''] of source.matchAll(DEFINITION)) {
    const body = text
      .slice(0, MAX_EXPANSION)
      .replace(/\\\r?\n/g, ' ')
      .trim();
    const head = FUNCTION_HEAD.exec(body)?.[0].replace(/\{$/, '{}');
    if (head)
      heads.set(name, { parameters: parameters.split(',').map((each) => each.trim()), head });
  }
  if (heads.size === 0) return source;
  return source.replace(
    /(?<!\\\r?\n)^(static |)(\w+)\(([^()\n]*)\)/gm,
    (whole, storage: string, name: string, list: string) => {
      const { parameters, head } = heads.get(name) ?? {};
      const given = list.split(',').map((each) => each.trim());
      if (!head || parameters?.length !== given.length) return whole;
      const expanded = head.replace(/\w+/g, (word) => given[parameters.indexOf(word)] ?? word);
      return storage + expanded.replace(/\s*##\s*/g, '');
    },
  );
}
