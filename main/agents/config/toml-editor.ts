import { isDeepStrictEqual } from 'node:util';
import { parse, TomlError } from 'smol-toml';
import { lineEndOf } from '../../platform/text';
import { isOurs } from '../launch';
import { withBlock, withoutBlock } from './blocks';
import { SERVER_NAME, takenName, type Editor, type EditOf } from './edit';

type Tables = Record<string, Record<string, object | undefined> | undefined>;

/** The entry is found by its headers, not between marks: Codex rewrites this file around them. */
export const tomlServer: Editor<EditOf<'server'>> = {
  add(text, edit) {
    const present = tomlValueOf(text)[edit.list]?.[SERVER_NAME];
    if (present && !isOurs(present)) throw takenName();
    const value = { ...present, ...edit.value };
    if (isDeepStrictEqual(value, present)) return text;
    const pairs = Object.entries(value).map(pairOf);
    const table = [`[${edit.list}.${SERVER_NAME}]`, ...pairs].join('\n');
    const added = withBlock(tomlServer.remove(text, edit), table);
    tomlValueOf(added);
    return added;
  },
  remove(text, { list }) {
    const expected = tomlValueOf(text);
    if (!isOurs(expected[list]?.[SERVER_NAME])) return text;
    const header = `^\\[${list}\\."?${SERVER_NAME}"?(?:\\.[^\\]\\n]+)?\\][^\\r\\n]*`;
    // Up to its last line that is neither blank nor a comment.
    const table = new RegExp(`${header}(?:(?:\\s*\\n[ \\t]*#.*)*\\s*\\n[ \\t]*[^\\s#[].*)*`, 'm');
    let rest = text;
    for (let found; (found = table.exec(rest.replace(/^\uFEFF/, '\n')));) {
      const [start, end] = [found.index, found.index + found[0].length];
      // Cairn writes no comments, so these are the user's.
      const comments = found[0].match(/^[ \t]*#.*/gm)?.join(lineEndOf(text));
      rest = comments
        ? rest.slice(0, start) + comments + rest.slice(end)
        : withoutBlock(rest, start, end);
    }
    delete expected[list]?.[SERVER_NAME];
    if (!isDeepStrictEqual({ [list]: {}, ...tomlValueOf(rest) }, expected)) {
      throw new Error(`its entry for ${SERVER_NAME} has been rewritten in another form`);
    }
    return rest;
  },
};

export function tomlValueOf(text: string): Tables {
  try {
    const tables = parse(text.replace(/^\uFEFF/, ''), { integersAsBigInt: 'asNeeded' });
    const plain = (_key: string, value: unknown) =>
      typeof value === 'bigint' ? `${value}` : value;
    return JSON.parse(JSON.stringify(tables, plain)) as Tables;
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new Error(`it is not valid TOML (line ${error.line})`, { cause: error });
  }
}

function pairOf([key, value]: [string, unknown]): string {
  return `${/^[\w-]+$/.test(key) ? key : JSON.stringify(key)} = ${inline(value)}`;
}

/** JSON's strings, numbers and booleans are TOML's too. */
function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  return `{ ${Object.entries(value).map(pairOf).join(', ')} }`;
}
