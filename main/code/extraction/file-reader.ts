import { NONE, type SyntaxNode, type SyntaxTree } from '../../../native/syntax-tree';
import type { HttpSite } from './http-sites';
import type { DeclarationKind } from './declaration';
import {
  addMember,
  draftDeclaration,
  member,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from './drafts';
import { isAssigned } from './assignment-targets';
import { FieldList } from './field-list';
import type { Conversion, Problem, Use, UseKind } from './facts';
import { Lines } from './lines';
import { Scope, type Binding, type NameSpace, type ScopeKind } from './scope';
import { SymbolList, type SymbolSource } from './symbol-list';

/** Reads one kind of node: records what it declares and uses, and returns its value if it has one. */
export type Visitor = (file: FileReader, node: SyntaxNode) => Draft | void;

/** Visitors by node type. The children of any other node are visited in order. */
export type Visitors = Record<string, Visitor>;

/** Deeper than anyone writes by hand, and well within the stack. */
const MAX_NESTING = 700;
/** Only a call's arguments lie between its callee's use and its own. */
const MAX_USES_SEARCHED = 1000;

/** Walks one syntax tree with a language's visitors, and collects what they find. */
export class FileReader {
  readonly module = draftDeclaration('module');
  readonly symbols: SymbolList;
  readonly fields = new FieldList();
  readonly uses: Use<Draft>[] = [];
  readonly conversions: Conversion<Draft>[] = [];
  readonly httpSites: HttpSite<Draft>[] = [];
  readonly provides: string[] = [];
  readonly problems: Problem[] = [];
  /** Kept even when nothing in this file refers to them. */
  readonly roots: DraftDeclaration[] = [this.module];
  /** By symbol, the names that are bound in its functions and blocks. */
  readonly locals: (Set<string> | undefined)[] = [];
  readonly lines: Lines;
  /** By node, what it was read as. Inside functions that is costly, and kept only on request. */
  readonly values: (Draft | undefined)[];
  keepsAllValues = false;

  scope = new Scope('container', undefined, this.module);
  /** The symbol to which uses are credited. */
  symbol = 0;
  /** Where the innermost conditional branch ends. */
  branchEnd = Infinity;
  /** Sees each call, and may give it a richer value. */
  onCall: ((call: Draft, site: SyntaxNode) => Draft) | undefined;
  private depth = 0;

  constructor(
    readonly path: string,
    readonly tree: SyntaxTree,
    private readonly visitors: ReadonlyMap<string, Visitor>,
  ) {
    this.lines = new Lines(tree.source);
    this.symbols = new SymbolList(path, tree, this.lines);
    this.values = new Array<Draft | undefined>(tree.size);
    this.module.symbol = 0;
  }

  visit(node: SyntaxNode): Draft {
    if (node === NONE) return UNKNOWN;
    if (this.depth >= MAX_NESTING) return this.giveUp(node);
    this.depth++;
    const visitor = this.visitors.get(this.tree.type(node));
    const value = visitor ? visitor(this, node) : this.visitChildren(node);
    this.depth--;
    if (!value) return UNKNOWN;
    if (this.keepsAllValues || !this.scope.frame) this.values[node] = value;
    return value;
  }

  visitField(node: SyntaxNode, field: string): Draft {
    return this.visit(this.tree.child(node, field));
  }

  visitChildren(node: SyntaxNode): void {
    const { tree } = this;
    for (let child = node + 1, end = tree.after(node); child < end; child = tree.after(child)) {
      if (tree.isNamed(child)) this.visit(child);
    }
  }

  /** The values of the named children. */
  visitEach(node: SyntaxNode): Draft[] {
    return this.tree.children(node).map((child) => this.visit(child));
  }

  fieldText(node: SyntaxNode, field: string): string {
    return this.tree.text(this.tree.child(node, field));
  }

  /** Binds a name in `scope`, and makes it a member when that scope belongs to a declaration. */
  declare(
    kind: DeclarationKind,
    name: string,
    binding: Omit<Binding, 'declaration'> = {},
    scope = this.scope,
  ): DraftDeclaration {
    const declaration = draftDeclaration(kind, name);
    scope.bind(name, { declaration, from: binding.from, until: binding.until, role: binding.role });
    if (scope.declaration && binding.role !== 'narrowing') {
      addMember(scope.declaration, declaration);
    } else if (binding.role !== 'narrowing' && kind !== 'alias') {
      (this.locals[this.symbol] ??= new Set()).add(name);
    }
    return declaration;
  }

  /** Gives a declaration its place in the graph. `joining` merges it with a namesake just above. */
  defineSymbol(declaration: DraftDeclaration, source: SymbolSource, joining = false): void {
    const { symbols, symbol: parent } = this;
    declaration.symbol = joining
      ? symbols.addOrExtend(source, parent)
      : symbols.add(source, parent);
    this.roots.push(declaration);
  }

  /** Credits the uses inside `read` to the declaration's symbol, if it has one. */
  inSymbol<Result>(declaration: DraftDeclaration, read: () => Result): Result {
    const outer = this.symbol;
    this.symbol = declaration.symbol ?? outer;
    const result = read();
    this.symbol = outer;
    return result;
  }

  inScope<Result>(kind: ScopeKind, read: () => Result, declaration?: DraftDeclaration): Result {
    const { scope, branchEnd } = this;
    if (declaration && kind === 'container') declaration.outer = scope.container();
    this.scope = new Scope(kind, scope, declaration);
    if (kind !== 'block') this.branchEnd = Infinity;
    const result = read();
    if (declaration) this.scope.dropReplacedMembers();
    this.scope = scope;
    this.branchEnd = branchEnd;
    return result;
  }

  /** Reads code that may not run, so that its bindings do not hide earlier ones afterwards. */
  inBranch(node: SyntaxNode, read: () => unknown): void {
    const outer = this.branchEnd;
    this.branchEnd = this.tree.end(node);
    read();
    this.branchEnd = outer;
  }

  /** Between two offsets, `name` is known to hold `value`. */
  narrow(name: string, value: Draft, from: number, until: number): void {
    this.declare('variable', name, { from, until, role: 'narrowing' }).values = [value];
  }

  /** What the name in `node` means where it stands. This records no use. */
  lookUp(node: SyntaxNode, space: NameSpace = 'any', name = this.tree.text(node)): Draft {
    const { scope } = this;
    const offset = this.tree.start(node);
    return ['reference', { name, scope, offset, space, locals: undefined, id: undefined }];
  }

  /** A name used as a value. */
  reference(node: SyntaxNode, space: NameSpace = 'any'): Draft {
    return this.use('references', this.lookUp(node, space), node);
  }

  /** A member used as a value. */
  memberReference(object: Draft, nameNode: SyntaxNode): Draft {
    return this.use('references', member(object, this.tree.text(nameNode)), nameNode);
  }

  /** A field that is read or written at `site`, where no function or type can be meant. */
  access(field: Draft, site: SyntaxNode): Draft {
    return this.use(isAssigned(this.tree, site) ? 'writes' : 'reads', field, site);
  }

  /** `site` should be the callee's name, so that each call in a chain gets its own line. */
  call(callee: Draft, args: Draft[], site: SyntaxNode, operator: 'call' | 'new' = 'call'): Draft {
    this.supersede(callee);
    const call = this.use('calls', [operator, callee, ...args], site);
    return this.onCall?.(call, site) ?? call;
  }

  use(kind: UseKind, expression: Draft, site: SyntaxNode): Draft {
    if (kind !== 'references' && this.uses.at(-1)?.[1] === expression) this.supersede(expression);
    if (kind === 'references' && isAssigned(this.tree, site)) kind = 'assigns';
    this.uses.push([kind, expression, this.symbol, this.lines.at(this.tree.start(site))]);
    return expression;
  }

  /** Records what runs at `site` without being named there, as an operator's method does. */
  imply(target: Draft, site: SyntaxNode, certainty: 'implied' | 'possibly' = 'implied'): void {
    this.uses.push([
      'references',
      [certainty, target],
      this.symbol,
      this.lines.at(this.tree.start(site)),
    ]);
  }

  /** Withdraws the plain reference that visiting `expression` recorded. */
  supersede(expression: Draft): void {
    if (expression[0] === 'generic') return this.supersede(expression[1] as Draft);
    if (expression[0] !== 'reference' && expression[0] !== 'member') return;
    const { uses } = this;
    const oldest = Math.max(0, uses.length - MAX_USES_SEARCHED);
    let index = uses.length - 1;
    while (index >= oldest && uses[index]?.[1] !== expression) index--;
    if (index >= oldest && uses[index]?.[0] === 'references') uses.splice(index, 1);
  }

  private giveUp(node: SyntaxNode): Draft {
    if (this.problems.length === 0) {
      const line = this.lines.at(this.tree.start(node));
      this.problems.push({ line, message: 'Nested too deeply to read in full' });
    }
    return UNKNOWN;
  }
}
