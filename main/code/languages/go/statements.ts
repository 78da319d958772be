import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { readBlock } from '../../extraction/common-visitors';
import { Flag } from '../../extraction/declaration';
import {
  firstOf,
  iterated,
  member,
  optional,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { BASIC, RANGE_KEY } from './builtins';
import { convert } from './conversions';
import { sourceOf } from './type-declarations';

export const statementVisitors: Visitors = {
  block: readBlock,
  if_statement: readBlock,
  for_statement: readBlock,
  expression_switch_statement: readBlock,
  expression_case: readBlock,
  default_case: readBlock,
  communication_case: readBlock,
  short_var_declaration: readShortDeclaration,
  receive_statement: readShortDeclaration,
  var_spec: (file, node) => void readVariables(file, node, 'variable'),

  return_statement(file, node) {
    const list = file.tree.firstChild(node);
    if (list !== NONE) convertEach(file, list, file.scope.frame?.results ?? []);
  },

  assignment_statement(file, node) {
    const targets = file.visitEach(file.tree.child(node, 'left'));
    convertEach(file, file.tree.child(node, 'right'), targets);
  },

  const_declaration(file, node) {
    // A constant without a value repeats the line above it.
    let above: Draft[] = [];
    for (const line of file.tree.children(node))
      above = readVariables(file, line, 'constant', above);
  },

  range_clause(file, node) {
    const source = file.visitField(node, 'right');
    // A function is ranged over through the callback that it takes.
    const yielded = (position: number): Draft => [
      'parameter',
      ['parameter', source, '0'],
      `${position}`,
    ];
    const key = firstOf(optional(source, RANGE_KEY), yielded(0), member(source, RANGE_KEY));
    bindLeft(file, node, [key, firstOf(yielded(1), iterated(source))]);
  },

  type_switch_statement(file, node) {
    const { tree } = file;
    const name = file.fieldText(node, 'alias');
    file.inScope('block', () => {
      file.visitField(node, 'initializer');
      const value = file.visitField(node, 'value');
      for (const clause of tree.children(node, '')) {
        const types = tree.children(clause, 'type');
        const options = types.map((each) => file.visit(each));
        for (const option of options) convert(file, clause, option, value);
        const [type = value] = options;
        const body = tree.childOfType(clause, 'statement_list');
        const isNarrowed = types.length === 1 && file.fieldText(clause, 'type') !== 'nil';
        file.inScope('block', () => {
          file.declare('variable', name, { from: tree.start(body) }).values = [
            isNarrowed ? type : value,
          ];
          file.visit(body);
        });
      }
    });
  },
};

function convertEach(file: FileReader, list: SyntaxNode, types: Draft[]): Draft[] {
  const sites = file.tree.children(list);
  const values = readValues(file, list, types.length);
  values.forEach((value, at) => convert(file, sites[at] ?? list, value, types[at]));
  return values;
}

function readShortDeclaration(file: FileReader, node: SyntaxNode): void {
  const { tree } = file;
  const count = tree.children(tree.child(node, 'left')).length;
  bindLeft(file, node, readValues(file, tree.child(node, 'right'), count));
}

/** Only `:=` declares. An assignment cannot change a variable's type. */
function bindLeft(file: FileReader, statement: SyntaxNode, values: Draft[]): void {
  const { tree } = file;
  const left = tree.child(statement, 'left');
  if (tree.childOfType(statement, ':=') === NONE) return void file.visit(left);
  tree.children(left).forEach((target, position) => {
    const name = tree.text(target);
    if (name === '_' || file.scope.own(name)) return;
    const variable = file.declare('variable', name, { from: tree.end(statement) });
    variable.values = [values[position] ?? UNKNOWN];
  });
}

/** A value for each of `count` names: from a list, a call with several results, or `value, ok`. */
function readValues(file: FileReader, node: SyntaxNode, count: number): Draft[] {
  const isList = file.tree.type(node) === 'expression_list';
  const values = isList ? file.visitEach(node) : [file.visit(node)];
  const [only = UNKNOWN] = values;
  if (values.length > 1 || count < 2) return values;
  if (only[0] !== 'call') return [only, BASIC];
  return Array.from({ length: count }, (_, position) => member(only, String(position)));
}

function readVariables(
  file: FileReader,
  node: SyntaxNode,
  kind: 'variable' | 'constant',
  repeated: Draft[] = [],
): Draft[] {
  const { tree } = file;
  const [type, value] = [tree.child(node, 'type'), tree.child(node, 'value')];
  const variables = tree.children(node, 'name').map((name) => {
    return tree.text(name) === '_' ? undefined : declareVariable(file, node, tree.text(name), kind);
  });
  const read = (): Draft[] => {
    const annotated = type === NONE ? undefined : file.visit(type);
    const initial =
      value === NONE
        ? repeated
        : convertEach(
            file,
            value,
            variables.map(() => annotated ?? UNKNOWN),
          );
    return variables.map((_, position) => annotated ?? initial[position] ?? UNKNOWN);
  };
  const first = variables.find(Boolean);
  const values = first ? file.inSymbol(first, read) : read();
  variables.forEach((variable, position) => {
    if (!variable) return;
    variable.values = [values[position] ?? UNKNOWN];
    // Tests and options assign other functions to a package's variable, so it renames nothing.
    if (type !== NONE || variable.symbol !== undefined) variable.flags |= Flag.Typed;
  });
  return values;
}

function declareVariable(
  file: FileReader,
  node: SyntaxNode,
  name: string,
  kind: 'variable' | 'constant',
): DraftDeclaration {
  const { tree } = file;
  if (file.scope.kind !== 'container')
    return file.declare('variable', name, { from: tree.end(node) });
  const variable = file.declare('variable', name);
  const body = tree.child(tree.firstChild(tree.child(node, 'value')), 'body');
  file.defineSymbol(variable, { ...sourceOf(file, node, name, kind), body });
  return variable;
}
