import type { Edit, Editor, EditOf } from './edit';
import { instructions } from './instructions-editor';
import { jsonHook, jsonItem, jsonKey, jsonServer, jsonValueOf } from './json-editors';
import { tomlServer, tomlValueOf } from './toml-editor';

const wholeFile: Editor<EditOf<'file'>> = {
  add(text, edit) {
    if (text === '') return edit.text;
    if (isSame(text, edit.text)) return text;
    throw new Error('it is not as Cairn wrote it');
  },
  remove: (text, edit) => (isSame(text, edit.text) ? '' : text),
};

const EDITORS = {
  server: jsonServer,
  hook: jsonHook,
  item: jsonItem,
  key: jsonKey,
  instructions,
  file: wholeFile,
};

export function editorFor(edit: Edit): Editor<Edit> {
  return edit.kind === 'server' && isToml(edit.file) ? tomlServer : EDITORS[edit.kind];
}

/** The MCP servers that a config lists, by name. */
export function serversIn(
  text: string,
  { file, list }: { file: string; list: string },
): Record<string, unknown> {
  const config = isToml(file) ? tomlValueOf(text) : jsonValueOf(text);
  const servers = (config as Record<string, unknown> | undefined)?.[list];
  return (typeof servers === 'object' && servers ? servers : {}) as Record<string, unknown>;
}

function isToml(file: string): boolean {
  return file.endsWith('.toml');
}

/** Git may have changed the line ends of a file in a project. */
function isSame(text: string, ours: string): boolean {
  return text.replaceAll('\r\n', '\n') === ours.replaceAll('\r\n', '\n');
}
