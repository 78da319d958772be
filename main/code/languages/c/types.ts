import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import {
  builtin,
  declared,
  draftDeclaration,
  instance,
  NOTHING,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import { Flag } from '../../extraction/declaration';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { readDeclarator, type Declarator } from './declarators';
import { readName } from './names';

const CHARACTER = builtin('char');
export const TEXT = builtin('cstring');

export const typeVisitors: Visitors = {
  type_identifier: readType,
  template_type: readType,
  type_descriptor(file, node) {
    const declarator = readDeclarator(file.tree, file.tree.child(node, 'declarator'));
    return declaredType(file, readType(file, file.tree.child(node, 'type')), declarator);
  },
};

/** A value of the type that a specifier names. */
export function readType(file: FileReader, node: SyntaxNode): Draft {
  const { tree } = file;
  switch (tree.type(node)) {
    case 'primitive_type':
    case 'sized_type_specifier':
      return primitive(tree.text(node));
    case 'type_identifier':
    case 'template_type':
    case 'qualified_identifier':
    case 'dependent_type':
      return instance(readName(file, node, 'type'));
    case 'decltype':
      return file.visit(tree.firstChild(node));
    default:
      return file.visit(node);
  }
}

/** Pointers, references and arrays are looked through: `.` and `->` reach the same members. */
export function declaredType(file: FileReader, type: Draft, declarator: Declarator): Draft {
  const { marks, callable } = declarator;
  if (callable === NONE) {
    if (type === CHARACTER && marks.includes('**')) return builtin('Pointer', TEXT);
    if (type === CHARACTER && marks.includes('*')) return TEXT;
    // `*` and `[]` mean something else to a container, so a pointer to one is kept apart.
    if (marks.includes('*') && isStandardTemplate(type)) return builtin('Pointer', type);
    const isRawMemory = marks.includes('*') && type === NOTHING;
    return isRawMemory ? UNKNOWN : type;
  }
  const signature = draftDeclaration('function', '', Flag.Typed);
  signature.values = [type];
  for (const parameter of file.tree.children(file.tree.child(callable, 'parameters'))) {
    readType(file, file.tree.child(parameter, 'type'));
  }
  return declared(signature);
}

export function isAuto(file: FileReader, node: SyntaxNode): boolean {
  return file.tree.type(file.tree.child(node, 'type')) === 'placeholder_type_specifier';
}

/** Where a declaration starts, with the `template` clauses before it. */
export function withTemplateClauses({ tree }: FileReader, node: SyntaxNode): SyntaxNode {
  let first = node;
  while (tree.type(tree.parent(first)) === 'template_declaration') first = tree.parent(first);
  return first;
}

/** Runs `read` with the type parameters of the `template` clauses before `node` in scope. */
export function inTemplateScope(
  file: FileReader,
  node: SyntaxNode,
  declaration: DraftDeclaration,
  read: () => void,
): void {
  const { tree } = file;
  if (withTemplateClauses(file, node) === node) return read();
  file.inScope('block', () => {
    for (let outer = tree.parent(node); tree.type(outer) === 'template_declaration';) {
      const parameters = tree.children(tree.child(outer, 'parameters')).map((parameter) => {
        const isType = tree.type(parameter).includes('type_parameter');
        const name = isType
          ? tree.childOfType(parameter, 'type_identifier')
          : readDeclarator(tree, tree.child(parameter, 'declarator')).name;
        return declared(file.declare('typeParameter', tree.text(name)));
      });
      // `template <>` has none, and is still what a call with type arguments may run.
      declaration.typeParameters ??= parameters.length > 0 ? parameters : [UNKNOWN];
      outer = tree.parent(outer);
    }
    read();
  });
}

function isStandardTemplate(type: Draft): boolean {
  const named = type[0] === 'instance' ? (type[1] as Draft) : type;
  return named[0] === 'generic' && (named[1] as Draft)[0] === 'builtin';
}

function primitive(spelling: string): Draft {
  if (spelling === 'void') return NOTHING;
  if (spelling === 'char') return CHARACTER;
  if (spelling === 'bool') return builtin('bool');
  return builtin(/float|double/.test(spelling) ? 'double' : 'int');
}
