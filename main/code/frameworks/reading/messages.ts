/** Events, jobs and IPC: one side listens on a channel, and the other gets an edge to it. */
import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { NAME_OR_MEMBER } from '../../extraction/constant-text';
import { declared, literalOf, type Draft, type DraftDeclaration } from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';
import { lastNameIn, listen } from '../../extraction/shared';
import type { Call } from './call';
import type { CallReader } from './framework';
import type { FrameworkReader } from './reader';

/** A method that is given messages of the type of one of its parameters. */
export function listenByType(
  file: FileReader,
  channel: string,
  method: DraftDeclaration,
  type = method.parameters?.[0]?.values?.[0],
): void {
  const name = type && lastNameIn(type);
  if (name) listen(file, channel, name, declared(method), type);
}

/** `send(message)`, which reaches the listeners for the message's type and for its bases. */
export function sendsByType(channel: string): CallReader {
  return (reader, call) =>
    reader.later(() => {
      const message = call.valueAt(0);
      if (message) reader.file.imply(['sent', channel, '', message], call.site);
    });
}

/** `send('name')`. */
export function sendsByName(channel: string, receiver = /^/): CallReader {
  return (reader, call) => {
    const name = receiver.test(call.receiverText) && messageName(reader, call.argument(0));
    if (name) reader.file.imply(['sent', channel, name], call.site, 'possibly');
    return name ? true : undefined;
  };
}

/** `on('name', handler)`. */
export function listensByName(channel: string, receiver: RegExp): CallReader {
  return (reader, call) => {
    const name = receiver.test(call.receiverText) && messageName(reader, call.argument(0));
    if (name) listenAt(reader, call, channel, name);
    return name ? true : undefined;
  };
}

/** Makes a call's last argument a listener. One that is written in place becomes a symbol. */
export function listenAt(
  reader: FrameworkReader,
  call: Call,
  channel: string,
  name: string,
  subject?: Draft,
): void {
  let handler = call.arguments.length > 1 ? call.valueAt(-1) : undefined;
  const bound = handler?.[0] === 'first' ? (handler[2] as Draft | undefined) : undefined;
  handler = bound ?? handler;
  if (!handler) return;
  const literal = literalOf(handler);
  if (literal?.kind === 'function' && literal.symbol === undefined) {
    defineInline(
      reader,
      call,
      call.argument(-1),
      literal,
      `${call.name} ${name.replace(/^\./, '')}`,
    );
  }
  listen(reader.file, channel, name, handler, subject);
}

/** Gives a function among a call's arguments a symbol, which takes over what it uses. */
export function defineInline(
  reader: FrameworkReader,
  call: Call,
  node: SyntaxNode,
  definition: DraftDeclaration,
  name: string,
  kind: 'function' | 'method' = 'function',
): void {
  const { file, tree } = reader;
  const line = reader.lineOf(node);
  const end = file.uses.length - 1;
  let start = end;
  const isBefore = (use = file.uses[start - 1]): boolean =>
    !use || use[3] < line || use[1] === call.receiver;
  while (!isBefore()) start--;
  const inside = file.uses.slice(start, end).filter((use) => use[2] === file.symbol);
  reader.later(() => {
    const exported = kind === 'method';
    file.defineSymbol(definition, {
      name,
      kind,
      node: call.node,
      body: tree.child(node, 'body'),
      exported,
    });
    for (const use of inside) use[2] = definition.symbol ?? 0;
    if (!exported) file.imply(declared(definition), node);
  });
}

/** A string, or the last name of a constant from elsewhere, which both sides spell alike. */
export function messageName(
  { templates, tree }: FrameworkReader,
  node: SyntaxNode,
): string | undefined {
  if (node === NONE) return undefined;
  if (!NAME_OR_MEMBER.test(tree.type(node))) return templates.literal(node);
  const name = /(?:^|\.)([A-Z]\w*)$/.exec(tree.text(node))?.[1];
  return name ? `.${name}` : templates.literal(node);
}
