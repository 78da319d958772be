import { NONE, type SyntaxNode, type SyntaxTree } from '../../../../native/syntax-tree';

/** What a declarator such as `*(*make)(int) = 0` says, read from the outside in. */
export interface Declarator {
  name: SyntaxNode;
  /** The declarator that holds the parameters, when it is a function or points to one. */
  callable: SyntaxNode;
  isFunction: boolean;
  /** The `*` and `&` around the name. */
  marks: string;
  value: SyntaxNode;
}

export function readDeclarator(tree: SyntaxTree, outer: SyntaxNode): Declarator {
  const declarator = { name: NONE, callable: NONE, isFunction: false, marks: '', value: NONE };
  let node = outer;
  for (let type = tree.type(node); isWrapper(type); type = tree.type(node)) {
    if (type === 'init_declarator') declarator.value = tree.child(node, 'value');
    else if (type.includes('function')) {
      declarator.callable = node;
      declarator.isFunction = true;
    } else if (/pointer|array|reference/.test(type)) {
      const marks = type.includes('reference') ? /^&*/.exec(tree.text(node))?.[0] : '*';
      declarator.marks += marks ?? '';
      declarator.isFunction = false;
    }
    const inner = tree.child(node, 'declarator');
    const isUnlabelled = /reference|parenthesized|attributed|variadic/.test(type);
    node = isUnlabelled ? (tree.children(node).find((each) => isName(tree, each)) ?? NONE) : inner;
  }
  declarator.name = node;

  let cast = node;
  while (tree.type(cast) === 'qualified_identifier') cast = tree.child(cast, 'name');
  if (tree.type(cast) !== 'operator_cast') return declarator;
  const { callable } = readDeclarator(tree, tree.child(cast, 'declarator'));
  return { ...declarator, callable, isFunction: true };
}

/** A parameter's type in a form that a prototype and its definition share. */
export function spellingOf(tree: SyntaxTree, parameter: SyntaxNode): string {
  const { marks, callable } = readDeclarator(tree, tree.child(parameter, 'declarator'));
  if (callable !== NONE) return 'function';
  const type = tree
    .text(tree.child(parameter, 'type'))
    .replace(/\b(struct|union|enum|class|typename|const)\b|\w*::/g, '')
    .replace(/\s+/g, ' ')
    .replace(/ ?([^\w ]) ?/g, '$1')
    .trim();
  const isConstant = marks !== '' && tree.text(tree.childOfType(parameter, 'type_qualifier'));
  return `${isConstant === 'const' ? 'const ' : ''}${type}${marks}`;
}

function isWrapper(type: string): boolean {
  return type.endsWith('_declarator') && type !== 'structured_binding_declarator';
}

function isName(tree: SyntaxTree, node: SyntaxNode): boolean {
  return !/^(ms_|attribute_)/.test(tree.type(node));
}
