import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { readFunction } from '../../extraction/classes/functions';
import { defineField, holding, variableName } from '../../extraction/classes/variables';
import { Flag } from '../../extraction/declaration';
import { itemAt, UNKNOWN, type Draft } from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { expectContext } from './calls';
import { qualifierIn } from './declarations';
import { defineMember, readBody } from './functions';
import { flagsOf, isPublic, unquoted } from './modifiers';
import { writtenIn } from './types';

export const variableVisitors: Visitors = {
  property_declaration: readProperties,
  protocol_property_declaration: readProperties,
  modifiers() {},
  attribute() {},
};

/** Binds the names of a pattern from the offset `from`. Inside an enum's payload they are unknown. */
export function bindPattern(
  file: FileReader,
  pattern: SyntaxNode,
  value: Draft,
  from: number,
): void {
  const { tree } = file;
  const parts = tree.children(pattern);
  const inner = parts.filter((part) => tree.type(part) === 'pattern');
  const cast = writtenIn(file, pattern)?.read();
  const isTuple =
    inner.length > 1 &&
    tree
      .text(pattern)
      .replace(/^(let|var)\s*/, '')
      .startsWith('(');
  inner.forEach((item, position) => {
    bindPattern(file, item, cast ?? (isTuple ? itemAt(value, position, UNKNOWN) : UNKNOWN), from);
  });
  const name = parts.find((part) => tree.type(part) === 'simple_identifier');
  if (name === undefined || inner.length > 0 || /[.(]/.test(tree.text(pattern))) return;
  bindLocal(file, name, cast ?? value, from);
}

export function bindLocal(file: FileReader, name: SyntaxNode, value: Draft, from: number): void {
  file.declare('variable', variableName(file.tree.text(name)), { from }).values = [value];
}

/** One declaration may list several names, each followed by its own type and value. */
function readProperties(file: FileReader, node: SyntaxNode): void {
  const { tree } = file;
  const groups: SyntaxNode[][] = [];
  for (const child of tree.children(node)) {
    if (tree.type(child) === 'pattern') groups.push([child]);
    else groups.at(-1)?.push(child);
  }
  for (const group of groups) readProperty(file, node, group);
}

function readProperty(file: FileReader, node: SyntaxNode, parts: SyntaxNode[]): void {
  const { tree } = file;
  const ofType = (type: string): SyntaxNode =>
    parts.find((part) => tree.type(part) === type) ?? NONE;
  const pattern = ofType('pattern');
  const name = unquoted(file.fieldText(pattern, 'bound_identifier'));
  const written = writtenIn(file, ofType('type_annotation'));
  const body = ofType('computed_property');
  const readValue = (): Draft => {
    const type = written?.read();
    const value = file.visit(parts.find((part) => tree.field(part) === 'value') ?? NONE);
    expectContext(value, type);
    file.visit(ofType('willset_didset_block'));
    return type ?? value;
  };

  if (body !== NONE) {
    const getter = file.declare('function', variableName(name));
    getter.flags = Flag.Getter;
    defineMember(file, node, getter, { name, body });
    readFunction(file, getter, {
      parameters: [],
      result: written,
      readBody: () => readBody(file, body),
    });
  } else if (file.scope.kind !== 'container' || name === '') {
    bindPattern(file, pattern, readValue(), tree.end(node));
  } else {
    const property = file.declare('variable', variableName(name));
    property.flags = flagsOf(file, node);
    if (file.scope.declaration === file.module) {
      const kind =
        tree.text(tree.childOfType(node, 'value_binding_pattern')) === 'let'
          ? 'constant'
          : 'variable';
      file.defineSymbol(property, { name, kind, node, exported: isPublic(file, node) });
    } else {
      const qualifier = qualifierIn(file.scope.declaration);
      const holder = qualifier ? { symbol: file.symbol } : undefined;
      defineField(file, property, { node, qualifier, holder, exported: isPublic(file, node) });
    }
    const value = file.inSymbol(property, readValue);
    holding(property, written && value, value);
  }
}
