import type { SyntaxNode } from '../../../native/syntax-tree';
import { CONSTRUCTOR, Flag } from '../extraction/declaration';
import {
  addMember,
  declared,
  draftDeclaration,
  instance,
  NOTHING,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../extraction/drafts';
import type { Framework } from './reading/framework';
import { functionGiving } from './reading/members';
import type { FrameworkReader } from './reading/reader';

interface Field {
  declaration: DraftDeclaration;
  name: string;
  node: SyntaxNode;
  /** Its annotations and modifiers, and its type, as written. */
  modifiers: string;
  type: string;
}

/** The methods that Lombok writes. Getters and setters are symbols on the line of their field. */
export const lombok: Framework = {
  id: 'lombok',
  families: ['jvm'],
  mentions: /\blombok\./,
  readFile(reader) {
    const { file, tree } = reader;
    file.module.flags |= Flag.Rewritten;
    for (const type of reader.types()) {
      const marks = tree.text(tree.childOfType(reader.nodeOf(type), 'modifiers'));
      const fields = file.fields.found
        .filter(([declaration, { kind }]) => declaration.owner === type && kind !== 'enum_member')
        .map(([declaration, { name, node: own }]): Field => {
          const node = tree.type(own) === 'variable_declarator' ? tree.parent(own) : own;
          return {
            declaration,
            name,
            node,
            modifiers: tree.text(tree.childOfType(node, 'modifiers')),
            type: file.fieldText(node, 'type'),
          };
        });
      const ofInstances = fields.filter(({ modifiers }) => !/\bstatic\b/.test(modifiers));
      for (const field of fields)
        addAccessors(reader, type, field, ofInstances.includes(field) ? marks : '');
      addConstructors(reader, type, ofInstances, marks);
      if (has(tree.text(reader.nodeOf(type)), 'Builder|SuperBuilder'))
        addBuilder(reader, type, ofInstances);
    }
  },
};

function addAccessors(
  reader: FrameworkReader,
  type: DraftDeclaration,
  field: Field,
  classMarks: string,
): void {
  const marks = `${field.modifiers} ${classMarks}`;
  const self = instance(declared(type));
  const isFluent = /\bfluent\s*=\s*true/.test(marks);
  const isFlag = field.type === 'boolean';
  const stem = (isFlag ? field.name.replace(/^is(?=[A-Z])/, '') : field.name).replace(
    /^./,
    (initial) => initial.toUpperCase(),
  );
  const wants = (mark: string, others: string): boolean =>
    has(marks, `${mark}${others}`) &&
    !new RegExp(`${mark}\\([^)]*\\bNONE\\b`).test(field.modifiers);
  if (wants('Getter', '|Data|Value(?!\\(")')) {
    addMethod(
      reader,
      type,
      field,
      isFluent ? field.name : `${isFlag ? 'is' : 'get'}${stem}`,
      field.declaration.values?.[0] ?? UNKNOWN,
      false,
    );
  }
  if (wants('Setter', '|Data') && !/\bfinal\b/.test(field.modifiers)) {
    const isChained = isFluent || /\bchain\s*=\s*true/.test(marks);
    addMethod(
      reader,
      type,
      field,
      isFluent ? field.name : `set${stem}`,
      isChained ? self : NOTHING,
      true,
    );
  }
  if (wants('With', '')) addMethod(reader, type, field, `with${stem}`, self, true);
}

function addMethod(
  reader: FrameworkReader,
  type: DraftDeclaration,
  field: Field,
  name: string,
  result: Draft,
  takesValue: boolean,
): void {
  const { file } = reader;
  const count = Number(takesValue);
  if (type.members?.some((each) => each.name === name && (each.parameters?.length ?? 0) === count))
    return;
  const method = addMember(type, functionGiving(result, name, Flag.Overload | Flag.Typed));
  method.parameters = takesValue ? [parameterFor(field)] : [];
  const overload = `(${takesValue ? field.type.replace(/<.*>|\w+\./gs, '') : ''})`;
  file.inSymbol(type, () =>
    file.defineSymbol(method, {
      name,
      kind: 'method',
      node: field.node,
      overload,
      exported: reader.symbolOf(type).exported,
    }),
  );
  reader.symbolOf(method).signature = `${takesValue ? '' : `${field.type} `}${name}${overload}`;
  file.uses.push([
    takesValue ? 'writes' : 'reads',
    declared(field.declaration),
    method.symbol ?? 0,
    reader.lineOf(field.node),
  ]);
  // There is no code to delete if nothing calls it.
  reader.mark(method, 'callback');
}

/** They share the symbol of their class, so that a call is not given to one that is written out. */
function addConstructors(
  { tree }: FrameworkReader,
  type: DraftDeclaration,
  fields: Field[],
  marks: string,
): void {
  const required = fields.filter(
    ({ modifiers, node }) =>
      /\b(final|NonNull)\b/.test(modifiers) &&
      !tree.text(tree.child(node, 'declarator')).includes('='),
  );
  const lists = { NoArgs: [], AllArgs: fields, RequiredArgs: required };
  for (const [kind, list] of Object.entries(lists)) {
    if (!has(marks, `${kind}Constructor`)) continue;
    const constructor = addMember(
      type,
      draftDeclaration('function', CONSTRUCTOR, Flag.Overload | Flag.Rewritten),
    );
    constructor.symbol = type.symbol;
    constructor.parameters = list.map(parameterFor);
  }
}

function addBuilder({ file }: FrameworkReader, type: DraftDeclaration, fields: Field[]): void {
  const builder = draftDeclaration('class', `${type.name}Builder`);
  const self = instance(declared(builder));
  // A method that is not listed, such as a base's or a singular one, still has an unknown result.
  builder.spreads = [UNKNOWN];
  addMember(builder, functionGiving(instance(declared(type)), 'build'));
  for (const { name, declaration } of fields) {
    file.fields.addAccessor(addMember(builder, functionGiving(self, name)), declaration);
  }
  for (const name of ['builder', 'toBuilder']) {
    if (!type.members?.some((each) => each.name === name))
      addMember(type, functionGiving(self, name));
  }
}

function parameterFor({ declaration: { name, values } }: Field): DraftDeclaration {
  return Object.assign(draftDeclaration('parameter', name, Flag.Typed), { values });
}

function has(marks: string, names: string): boolean {
  return new RegExp(`@(lombok\\.(experimental\\.)?)?(${names})\\b`).test(marks);
}
