import { visit } from 'jsonc-parser';
import type { Entry, Outliner } from './headings';

const YAML_KEY =
  /^( *(?:- +)*)(?:"([^"]+)"|'([^']+)'|([^\s#'"{[&*!|>-][^#:]*(?::[^\s#:]+)*)):(?: +(.*))?$/;
const ASSIGNED_KEY = /^(?:export )?"?([\w.@/-]+)"?[ \t]*[=:]/;
const TABLE = /^\[\[?([^\][]+)\]\]?\s*(?:[#;].*)?$/;

/** What a list holds is data, so keys inside one are left out. */
export const jsonKeys: Outliner = (text) => {
  const entries: Entry[] = [];
  let level = 0;
  visit(text, {
    onObjectBegin: () => void level++,
    onObjectEnd: () => void level--,
    onArrayBegin: () => false,
    onObjectProperty: (name, _offset, _length, line) => entries.push(key(name, line, level)),
  });
  return entries;
};

/** Goes by indentation, as many YAML files are templates that no parser accepts. */
export const yamlKeys: Outliner = (text) => {
  /** Lines indented further than this belong to a list or to a value. */
  let skipBeyond = Infinity;
  return text.split('\n').flatMap((line, index) => {
    const indent = line.search(/\S/);
    if (indent < 0 || indent > skipBeyond || line[indent] === '#') return [];
    const isItem = /^ *-( |$)/.test(line);
    const [, , double, single, plain, value = ''] = YAML_KEY.exec(line.trimEnd()) ?? [];
    skipBeyond = isItem || /^[^#&!]/.test(value) ? indent : Infinity;
    const name = double ?? single ?? plain;
    return name === undefined || isItem ? [] : key(name.trim(), index, indent);
  });
};

export const assignedKeys: Outliner = (text) =>
  text.split('\n').flatMap((line, index) => keysIn(line, ASSIGNED_KEY, index, 1));

/** `[table]`, and the keys below it. */
export const bracketed: Outliner = (text) => {
  let level = 0;
  return text.split('\n').flatMap((line, index) => {
    const table = keysIn(line, TABLE, index, 0);
    if (table.length > 0) level = 1;
    return [...table, ...keysIn(line, ASSIGNED_KEY, index, level)];
  });
};

function keysIn(line: string, pattern: RegExp, index: number, level: number): Entry[] {
  const name = pattern.exec(line)?.[1];
  return name === undefined ? [] : [key(name, index, level)];
}

function key(name: string, index: number, level: number): Entry {
  return { kind: 'key', name, line: index + 1, level };
}
