import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import {
  firstOf,
  instance,
  iterated,
  member,
  optional,
  UNKNOWN,
  type Draft,
} from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';
import { fieldName, isCapitalised, lastSegmentOf, nameIn, readPath } from './paths';
import { readMarkedField } from '../../extraction/classes/variables';

/** Binds the names in a pattern to their parts of `value`, from the offset `from` on. */
export function bindPattern(file: FileReader, node: SyntaxNode, value: Draft, from: number): void {
  const { tree } = file;
  const bind = (pattern: SyntaxNode, part: Draft): void => bindPattern(file, pattern, part, from);
  switch (tree.type(node)) {
    case 'identifier':
    case 'shorthand_field_identifier':
      if (isCapitalised(tree.text(node))) file.visit(node);
      else file.declare('variable', nameIn(tree, node), { from }).values = [value];
      return;
    case 'scoped_identifier':
      return void file.visit(node);
    case 'tuple_pattern':
      return bindPositions(file, node, value, from);
    case 'tuple_struct_pattern':
      return bindPositions(file, node, matched(file, node, value), from);
    case 'struct_pattern': {
      const struct = matched(file, node, value);
      for (const field of tree.children(node, '')) {
        const [name, pattern] = [tree.child(field, 'name'), tree.child(field, 'pattern')];
        bind(
          pattern === NONE ? name : pattern,
          readMarkedField(file, struct, fieldName(nameIn(tree, name)), name),
        );
      }
      return;
    }
    case 'slice_pattern':
      for (const item of tree.children(node)) {
        bind(item, tree.text(item).endsWith('..') ? value : iterated(value));
      }
      return;
    default:
      if (!/^(mut|ref|reference|captured|or)_pattern$/.test(tree.type(node))) return;
      for (const inner of tree.children(node)) bind(inner, value);
  }
}

/** The struct or variant that a pattern names. Through `value` it keeps its type arguments. */
function matched(file: FileReader, pattern: SyntaxNode, value: Draft): Draft {
  const path = file.tree.child(pattern, 'type');
  const name = file.tree.text(lastSegmentOf(file.tree, path));
  if (/^(Some|Ok|Err)$/.test(file.tree.text(path))) return optional(value, name);
  const type = file.use('uses_type', readPath(file, path, true), path);
  return firstOf(optional(value, name), instance(type));
}

function bindPositions(file: FileReader, node: SyntaxNode, value: Draft, from: number): void {
  const { tree } = file;
  let position = 0;
  for (let part = node + 1; part < tree.after(node); part = tree.after(part)) {
    if (tree.type(part) === ',') position++;
    // After `..` the positions count from an end that is not known here.
    else if (tree.type(part) === 'remaining_field_pattern') position = NaN;
    else if (tree.field(part) !== 'type') {
      bindPattern(
        file,
        part,
        Number.isNaN(position) ? UNKNOWN : member(value, String(position)),
        from,
      );
    }
  }
}
