import type { SyntaxNode } from '../../../../native/syntax-tree';
import {
  firstOf,
  itemAt,
  member,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';
import { propertyName } from './names';

type Declare = (name: SyntaxNode, value: Draft) => DraftDeclaration;

/** Declares each name in a destructuring pattern, with the part of `value` that it receives. */
export function bindPattern(
  file: FileReader,
  pattern: SyntaxNode,
  value: Draft,
  declare: Declare = (name) => file.declare('variable', file.tree.text(name)),
): void {
  const { tree } = file;
  const bind = (part: SyntaxNode, held: Draft): void => bindPattern(file, part, held, declare);
  switch (tree.type(pattern)) {
    case 'identifier':
    case 'shorthand_property_identifier_pattern':
      declare(pattern, value).values = [value];
      return;
    case 'assignment_pattern':
    case 'object_assignment_pattern':
      return bind(tree.child(pattern, 'left'), firstOf(value, file.visitField(pattern, 'right')));
    case 'pair_pattern':
      return bind(tree.child(pattern, 'value'), value);
    case 'rest_pattern':
      return bind(tree.firstChild(pattern), value);
    case 'object_pattern':
      for (const part of tree.children(pattern)) bind(part, propertyFor(file, part, value));
      return;
    case 'array_pattern': {
      let position = 0;
      for (let part = pattern + 1; part < tree.after(pattern); part = tree.after(part)) {
        if (tree.type(part) === ',') position++;
        else if (tree.type(part) === 'rest_pattern') bind(part, value);
        else if (tree.isNamed(part)) bind(part, itemAt(value, position));
      }
      return;
    }
    default:
      file.visit(pattern);
  }
}

function propertyFor(file: FileReader, part: SyntaxNode, object: Draft): Draft {
  const { tree } = file;
  if (tree.type(part) === 'rest_pattern') return object;
  const key = tree.type(part).startsWith('shorthand') ? part : tree.firstChild(part);
  if (tree.type(key) === 'computed_property_name') file.visit(key);
  const property = member(object, propertyName(tree, key));
  return object[0] === 'module' ? property : file.use('reads', property, key);
}
