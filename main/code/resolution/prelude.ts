import { groupBy } from '../../platform/collections';
import { frameworks } from '../frameworks';
import { Flag, type Declaration, type DeclarationKind } from '../extraction/declaration';
import type { Expression } from '../extraction/expression';
import type { SourceLanguage } from '../languages/language';
import { SourceFile, type Entity } from './source-file';

/**
 * A prelude describes a language's standard types just far enough to follow the project's own
 * values through them. It is read into ordinary facts, so it needs no rules of its own:
 *
 *     List<T> : Sequence<T> { pop(): T; map<U>((T) => U): List<U>; [iterated]: T }
 *     sorted<T>(Iterable<T>): List<T>
 *     Partial<T> = T
 *
 * `?` is an unknown type, `this` the receiver, `A | B` a union, `Class<T>` the class of a T.
 * Functions that share a name are chosen by the number of arguments. Inside a type, `static` marks
 * a method of the class, `a -> b` makes `a` mean the receiver's `b`, and `...` says that a member
 * which is not listed may be the project's own.
 */
export function preludeOf(language: SourceLanguage): SourceFile {
  return describe(language.rules.prelude, language);
}

/** The description of the library that a specifier names, if a framework has one. */
export function libraryAt(specifier: string, language: SourceLanguage): Entity | undefined {
  // Where a specifier lists several readings, the last is the one from the root.
  const name = specifier.slice(specifier.lastIndexOf(' ') + 1);
  const { library } =
    described.find(
      ({ families, library }) => families.includes(language.family) && library?.modules.test(name),
    ) ?? {};
  return library && describe(library.types, language).entity(0);
}

function describe(text: string, language: SourceLanguage): SourceFile {
  let byText = preludes.get(language.rules);
  if (!byText) preludes.set(language.rules, (byText = new Map<string, SourceFile>()));
  let prelude = byText.get(text);
  if (!prelude) {
    const isLibrary = text !== language.rules.prelude;
    const { declarations, expressions } = new PreludeReader(text, isLibrary).read();
    const facts = {
      language: language.id,
      symbols: [],
      declarations,
      expressions,
      uses: [],
      provides: [],
      problems: [],
    };
    prelude = new SourceFile(PRELUDE_PATH, facts, language);
    byText.set(text, prelude);
  }
  return prelude;
}

export function isStandard(entity: Entity): boolean {
  return entity.file.path === PRELUDE_PATH;
}

const PRELUDE_PATH = '';
const preludes = new WeakMap<object, Map<string, SourceFile>>();
const described = frameworks.filter(({ library }) => library);
const TOKEN = /\[\w+\]|<init>|[\w$]+[!?]?(?=\()|[\w$]+|[=-]>|\.\.\.|\S/g;

class PreludeReader {
  private readonly declarations: Declaration[] = [];
  private readonly expressions: Expression[] = [];
  private readonly tokens: string[];
  private position = 0;
  private typeParameters = new Map<string, number>();
  private owner = 0;

  constructor(
    text: string,
    private readonly isLibrary: boolean,
  ) {
    this.tokens = text.match(TOKEN) ?? [];
  }

  read(): { declarations: Declaration[]; expressions: Expression[] } {
    this.declare('module', '');
    while (this.position < this.tokens.length) this.readDeclaration();
    if (this.isLibrary) this.markOverloads();
    return { declarations: this.declarations, expressions: this.expressions };
  }

  private markOverloads(): void {
    const functions = this.declarations.filter(({ kind, name }) => kind === 'function' && name);
    for (const namesakes of groupBy(functions, ({ owner, name }) => `${owner} ${name}`).values()) {
      for (const overload of namesakes.length > 1 ? namesakes : []) {
        overload.flags |= Flag.Overload;
        for (const index of overload.parameters ?? [])
          (this.declarations[index] as Declaration).flags = Flag.Typed;
      }
    }
  }

  private readDeclaration(): void {
    const { typeParameters, owner } = this;
    if (this.take('...')) {
      (this.declarations[owner] as Declaration).spreads = [this.add(['unknown'])];
      return;
    }
    const isStatic = this.take('static');
    this.typeParameters = new Map(typeParameters);
    const [index, declaration] = this.declare('class', this.next());
    declaration.owner = owner;
    if (this.take('<')) declaration.typeParameters = this.list('>', () => this.readTypeParameter());

    if (this.take('(')) this.readSignature(declaration, ':');
    else if (this.take('->')) Object.assign(declaration, { kind: 'alias', signature: this.next() });
    else if (this.take('='))
      Object.assign(declaration, { kind: 'type', values: [this.readType()] });
    else if (owner !== 0 && this.take(':')) {
      Object.assign(declaration, { kind: 'variable', values: [this.readType()] });
    } else {
      if (this.take(':')) declaration.bases = this.list('{', () => this.readType());
      else this.expect('{');
      this.owner = index;
      while (!this.take('}')) this.readDeclaration();
    }
    if (isStatic) declaration.flags |= Flag.Static;
    this.take(';');
    this.typeParameters = typeParameters;
    this.owner = owner;
  }

  private readTypeParameter(): number {
    const [index, { name }] = this.declare('typeParameter', this.next());
    this.typeParameters.set(name, index);
    return this.add(['declared', index]);
  }

  private readSignature(signature: Declaration, arrow: string): void {
    signature.kind = 'function';
    signature.flags = Flag.Typed;
    signature.parameters = this.list(')', () => {
      const [index, parameter] = this.declare('parameter', '');
      parameter.flags = Flag.Typed | Flag.Optional;
      parameter.values = [this.readType()];
      return index;
    });
    signature.values = [this.take(arrow) ? this.readType() : this.add(['nothing'])];
  }

  private readType(): number {
    const first = this.readSingleType();
    return this.take('|') ? this.add(['either', first, this.readType()]) : first;
  }

  private readSingleType(): number {
    if (this.take('?')) return this.add(['unknown']);
    if (this.take('this')) return this.add(['self', this.owner]);
    if (this.take('(')) {
      const [index, signature] = this.declare('function', '');
      this.readSignature(signature, '=>');
      return this.add(['declared', index]);
    }
    const name = this.next();
    const typeArguments = this.take('<') ? this.list('>', () => this.readType()) : [];
    if (name === 'Class') return this.add(['classOf', typeArguments[0] ?? 0]);
    const parameter = this.typeParameters.get(name);
    // A library's own names come before the language's.
    const named: Expression = this.isLibrary ? ['name', name, 0] : ['builtin', name];
    let type = this.add(parameter === undefined ? named : ['declared', parameter]);
    if (typeArguments.length > 0) type = this.add(['generic', type, ...typeArguments]);
    return this.add(['instance', type]);
  }

  private list(closer: string, readItem: () => number): number[] {
    const items: number[] = [];
    while (!this.take(closer)) {
      items.push(readItem());
      this.take(',');
    }
    return items;
  }

  private declare(kind: DeclarationKind, name: string): [number, Declaration] {
    const declaration = { kind, name, flags: 0 };
    return [this.declarations.push(declaration) - 1, declaration];
  }

  private add(expression: Expression): number {
    return this.expressions.push(expression) - 1;
  }

  private next(): string {
    const token = this.tokens[this.position++];
    if (token === undefined) throw new Error('A prelude ends in the middle of a declaration.');
    return token;
  }

  private take(token: string): boolean {
    if (this.tokens[this.position] !== token) return false;
    this.position++;
    return true;
  }

  private expect(token: string): void {
    if (this.take(token)) return;
    const near = this.tokens.slice(Math.max(0, this.position - 5), this.position + 1).join(' ');
    throw new Error(`A prelude lacks "${token}" near "${near}".`);
  }
}
