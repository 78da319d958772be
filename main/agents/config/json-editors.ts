import { isDeepStrictEqual } from 'node:util';
import { findNodeAtLocation, getNodeValue, type Node } from 'jsonc-parser';
import { isOurs } from '../launch';
import { withBlock, withoutBlock } from './blocks';
import { SERVER_NAME, takenName, type Editor, type EditOf } from './edit';
import { nodeAt, treeOf, withChild, without } from './json-text';

export const jsonServer: Editor<EditOf<'server'>> = {
  add(text, edit, made) {
    const node = nodeAt(text, [edit.list, SERVER_NAME]);
    const present = node && valueOf(node);
    if (node && !isOurs(present)) throw takenName();
    // What the user added to the entry stays.
    const value = { ...present, ...edit.value };
    if (isDeepStrictEqual(value, present)) return text;
    const ready = withContainer(node ? without(text, node) : text, [edit.list], 'object', made);
    return withChild(ready.text, ready.node, value, SERVER_NAME);
  },
  remove(text, { list }) {
    const node = nodeAt(text, [list, SERVER_NAME]);
    return node && isOurs(valueOf(node)) ? without(text, node) : text;
  },
};

export const jsonHook: Editor<EditOf<'hook'>> = {
  add(text, edit, made) {
    const present = ourHook(text, edit);
    if (present && isCurrent(present, edit.value)) return text;
    const ready = withContainer(jsonHook.remove(text, edit), edit.path, 'array', made);
    return withChild(ready.text, ready.node, edit.value);
  },
  remove(text, edit) {
    const hook = ourHook(text, edit);
    if (!hook) return text;
    // Another tool may have put its own hook into our group.
    const isAloneInGroup = hook.parent?.children?.length === 1 && 'hooks' in edit.value;
    return without(text, (isAloneInGroup && hook.parent?.parent?.parent) || hook);
  },
};

/** A string in a list. */
export const jsonItem: Editor<EditOf<'item'>> = {
  add(text, edit, made) {
    if (itemIn(text, edit)) return text;
    const ready = withContainer(text, edit.path, 'array', made);
    return withChild(ready.text, ready.node, edit.value);
  },
  remove(text, edit) {
    const item = itemIn(text, edit);
    return item ? without(text, item) : text;
  },
};

/** Only for a file that has no hooks yet. It is taken back by `withoutMade`. */
export const jsonKey: Editor<EditOf<'key'>> = {
  add(text, { key, value }, made) {
    if (nodeAt(text, [key]) ?? nodeAt(text, ['hooks'])) return text;
    const root = withContainer(text, [], 'object', made);
    made.add(JSON.stringify([key]));
    return withChild(root.text, root.node, value, key);
  },
  remove: (text) => text,
};

/** Takes away the keys in `made` that hold nothing now, the innermost first. */
export function withoutMade(text: string, made: Set<string>): string {
  let rest = text;
  for (const key of [...made].reverse()) {
    const node = nodeAt(rest, JSON.parse(key) as string[]);
    if (node && !isSpent(rest, node)) continue;
    made.delete(key);
    if (node?.parent) rest = without(rest, node);
    else if (node) rest = withoutBlock(rest, node.offset, node.offset + node.length);
  }
  return rest;
}

function isSpent(text: string, node: Node): boolean {
  if (node.children) return /^.\s*.$/.test(text.slice(node.offset, node.offset + node.length));
  // A key such as `version` is needed for as long as any hook is left.
  return !nodeAt(text, ['hooks']);
}

function itemIn(text: string, { path, value }: EditOf<'item'>): Node | undefined {
  return nodeAt(text, path)?.children?.find((item) => item.value === value);
}

/** Its group's matcher counts too. A timeout that the user has changed does not. */
function isCurrent(hook: Node, wanted: { hooks?: object[]; matcher?: string }): boolean {
  const essence = ({ timeout, timeoutSec, ...rest }: Record<string, unknown>) => rest;
  const group = wanted.hooks && hook.parent?.parent?.parent;
  if (group && findNodeAtLocation(group, ['matcher'])?.value !== wanted.matcher) return false;
  return isDeepStrictEqual(
    essence({ ...valueOf(hook) }),
    essence({ ...(wanted.hooks?.[0] ?? wanted) }),
  );
}

function ourHook(text: string, { path, event }: EditOf<'hook'>): Node | undefined {
  const list = nodeAt(text, path);
  const items = list?.type === 'array' ? (list.children ?? []) : [];
  return items
    .flatMap((item) => findNodeAtLocation(item, ['hooks'])?.children ?? [item])
    .find((hook) => isOurs(valueOf(hook)) && JSON.stringify(valueOf(hook)).includes(` ${event}`));
}

function withContainer(
  text: string,
  path: string[],
  type: 'object' | 'array',
  made: Set<string>,
): { text: string; node: Node } {
  const node = nodeAt(text, path);
  if (node?.type === type) return { text, node };
  if (node) {
    const what = path.length > 0 ? `its "${path.join('.')}"` : 'it';
    throw new Error(`${what} is not ${type === 'array' ? 'a list' : 'an object'}`);
  }
  const parent = path.length > 0 && withContainer(text, path.slice(0, -1), 'object', made);
  made.add(JSON.stringify(path));
  const grown = parent
    ? withChild(parent.text, parent.node, type === 'array' ? [] : {}, path.at(-1))
    : withBlock(text, '{}');
  return withContainer(grown, path, type, made);
}

/** The parser's own objects have no prototype, which would make them unequal to ours. */
function valueOf(node: Node): object {
  return JSON.parse(JSON.stringify(getNodeValue(node))) as object;
}

export function jsonValueOf(text: string): unknown {
  const tree = treeOf(text);
  return tree && valueOf(tree);
}
