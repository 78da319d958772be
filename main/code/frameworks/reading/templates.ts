import { NONE, type SyntaxNode, type SyntaxTree } from '../../../../native/syntax-tree';
import { NAME_OR_MEMBER, piecesOfString, textLiteral } from '../../extraction/constant-text';
import { UNKNOWN, type Draft } from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';
import { ADDRESS_NAME } from '../../extraction/http-sites';
import { argumentsOf, unwrapped } from './call';

const MAX_DEPTH = 8;
const NAME = /identifier$|^constant$/;
const LIST =
  /^(list|array|tuple|set|symbol_array|element_value_array_initializer|collection_literal|array_creation_expression)$/;
const DEFINITION =
  /^(variable_declarator|assignment|const_spec|var_spec|short_var_declaration|let_declaration|const_item|static_item|public_field_definition|field_definition|property_declaration)$/;
const ENVIRONMENT =
  /^(?:process\.env|import\.meta\.env|os\.environ|os\.[gG]etenv)\W+(?:get\W+)?(\w+)\W*$/;
const QUALIFIED_NAME = /^[\w.:]*?(?:\[["'])?(\w+)(?:["']\])?$/;
const CONSTANT_NAME = /^[A-Z\d_]+$|[pP]refix$|_url$|Url$|URL$/;
/** `config["KEY"]` or `self.key`. */
const HOLDER = /^self\.|^[\w.]+\[["']|["']\]$/g;
/** `%s` in Go and Python, `{}` in Rust and Python. */
const FORMAT_HOLE = /%[sdvq]|\{\d*\}/g;

/** Reads the text that an expression builds, with `{name}` for each part that is not constant. */
export class Templates {
  private definitions: Map<string, SyntaxNode[]> | undefined;

  /** What each `{name}` was last made from. */
  private readonly holes = new Map<string, SyntaxNode>();
  private readonly tree: SyntaxTree;

  constructor(private readonly file: FileReader) {
    this.tree = file.tree;
  }

  /** The text of what is known to be a path, however little of it can be read here. */
  path(node: SyntaxNode): string | undefined {
    return node === NONE ? undefined : this.part(node, 0);
  }

  /** The same for a path or a list of them. */
  pathsIn(node: SyntaxNode): string[] {
    return this.itemsOf(node).flatMap((item) => this.path(item) ?? []);
  }

  /** A name that may hold a path, or something else. It counts only if it turns out to be text. */
  pathIfAny(node: SyntaxNode): string | undefined {
    return NAME_OR_MEMBER.test(this.tree.type(node)) ? this.holeFor(node, '?') : undefined;
  }

  /** The holes in a text that this has just made, each with the value that it stands for. */
  holesIn(text: string): [string, Draft][] {
    return [...new Set(text.match(/\{\w+\??\}/g))].flatMap((hole) => {
      const node = this.holes.get(hole);
      return node === undefined
        ? []
        : [[hole, this.file.values[node] ?? UNKNOWN] as [string, Draft]];
    });
  }

  /** A text as the parts of a constant. */
  partsOf(text: string): Draft[] {
    const holes = new Map(this.holesIn(text));
    return text.split(/(\{\w+\})/).map((piece) => holes.get(piece) ?? textLiteral(piece));
  }

  /** The text of a plain string, or of a constant of this file. */
  literal(node: SyntaxNode): string | undefined {
    const text = this.of(node);
    return text?.includes('{') ? undefined : text;
  }

  /** Undefined when no part of it is text. */
  of(node: SyntaxNode, depth = 0): string | undefined {
    const { tree } = this;
    const type = tree.type(node);
    if (node === NONE || depth > MAX_DEPTH) return undefined;
    if (type === 'concatenated_string') return this.joined(tree.children(node), depth);
    if (/string|symbol$/.test(type)) return this.ofString(node, depth);
    if (NAME.test(type)) return this.ofName(tree.text(node), node, depth);
    const variable = ENVIRONMENT.exec(tree.text(node))?.[1];
    if (variable) return this.holeFor(node, '', variable);
    if (/^(this|self|cls)\.\w+$/.test(tree.text(node)))
      return this.ofName(tree.text(node), node, depth);
    if (/^(binary|boolean)_(expression|operator)$/.test(type)) return this.ofOperation(node, depth);
    if (/^(parenthesized|reference|as|non_null)_expression$/.test(type)) {
      return this.of(tree.children(node)[0] ?? NONE, depth + 1);
    }
    return this.ofCall(node, depth);
  }

  /** Also takes a constant from elsewhere, such as `settings.API_PREFIX`, as its `{name}`. */
  orName(node: SyntaxNode): string | undefined {
    const name = QUALIFIED_NAME.exec(this.tree.text(node))?.[1] ?? '';
    const isConstant = ADDRESS_NAME.test(name) && CONSTANT_NAME.test(name);
    return this.of(node) ?? (isConstant ? this.holeFor(node, '', name) : undefined);
  }

  /** The definitions that outlive a call: those outside functions, and entries of a settings map. */
  lasting(): { name: string; node: SyntaxNode; value: SyntaxNode }[] {
    const { tree } = this;
    return [...(this.definitions ??= this.findDefinitions())].flatMap(([name, nodes]) =>
      nodes
        .filter((node) => tree.text(tree.firstChild(node)).endsWith(']') || !this.isLocal(node))
        .map((node) => ({ name, node, value: this.valueIn(node) })),
    );
  }

  private isLocal(node: SyntaxNode): boolean {
    const parent = this.tree.parent(node);
    return parent > 0 && (/function|method/.test(this.tree.type(parent)) || this.isLocal(parent));
  }

  private valueIn(definition: SyntaxNode): SyntaxNode {
    const value = this.tree.children(definition).at(-1) ?? NONE;
    return this.tree.type(value) === 'expression_list' ? this.tree.firstChild(value) : value;
  }

  /** The texts in a list, or the one text that is not in a list. */
  listOf(node: SyntaxNode): string[] {
    return this.itemsOf(node).flatMap((item) => this.of(item) ?? []);
  }

  private itemsOf(node: SyntaxNode): SyntaxNode[] {
    const { tree } = this;
    return LIST.test(tree.type(node))
      ? tree.children(node).map((item) => unwrapped(tree, item))
      : [node];
  }

  private holeFor(node: SyntaxNode, mark = '', name?: string): string {
    const { tree, holes } = this;
    const words = tree.text(node).match(/[A-Za-z_]\w*/g) ?? ['value'];
    let hole = `{${name ?? words.at(-1)}${mark}}`;
    const earlier = holes.get(hole);
    // `Users.BASE` and `Carts.BASE` may meet in one path.
    const isTaken =
      earlier !== undefined &&
      /^[A-Z]/.test(words.at(-1) ?? '') &&
      tree.text(earlier) !== tree.text(node);
    if (isTaken && NAME_OR_MEMBER.test(tree.type(node))) hole = `{${words.join('_')}${mark}}`;
    holes.set(hole, node);
    return hole;
  }

  private part(node: SyntaxNode, depth: number): string {
    return this.of(node, depth + 1) ?? this.holeFor(node);
  }

  private joined(nodes: SyntaxNode[], depth: number): string | undefined {
    const isConstant = (node: SyntaxNode): boolean =>
      /^[\w.:]*\b[A-Z]\w*$/.test(this.tree.text(node));
    if (nodes.every((node) => this.of(node, depth + 1) === undefined) && !nodes.every(isConstant))
      return undefined;
    return nodes.map((node) => this.part(node, depth)).join('');
  }

  private ofString(node: SyntaxNode, depth: number): string {
    const pieces = piecesOfString(this.tree, node);
    // A parameter of the route that is spelled here is no hole, whatever else has its name.
    for (const piece of pieces) {
      if (typeof piece === 'string')
        for (const own of piece.match(/\{[a-z]\w*\}/g) ?? []) this.holes.delete(own);
    }
    const text = pieces
      .map((piece) => (typeof piece === 'string' ? piece : this.part(piece, depth)))
      .join('');
    // Kotlin's grammar leaves `$name` as text.
    return this.file.path.endsWith('.kt')
      ? text.replace(
          /\$(\w+)/g,
          (_, name: string) => this.ofName(name, node, depth) ?? `\${${name}}`,
        )
      : text;
  }

  private ofOperation(node: SyntaxNode, depth: number): string | undefined {
    const { tree } = this;
    const [left = NONE, right = NONE] = tree.children(node);
    const operator = tree.text(tree.child(node, 'operator'));
    if (operator === '+' || operator === '.') return this.joined([left, right], depth);
    if (operator === '%') {
      return this.formatted(
        [left, ...(tree.type(right) === 'tuple' ? tree.children(right) : [right])],
        depth,
      );
    }
    // In `process.env.API ?? 'http://localhost:8000'` the fallback is all that can be known.
    const isFallback = /^(\?\?|\|\||or)$/.test(operator);
    if (!isFallback) return undefined;
    const [first, second] = [this.of(left, depth + 1), this.of(right, depth + 1)];
    return first && !/^\{\w+\}$/.test(first) ? first : second || first || second;
  }

  private ofCall(node: SyntaxNode, depth: number): string | undefined {
    const { tree } = this;
    const callee = tree.firstChild(node);
    const name = /\w*$/.exec(tree.text(callee))?.[0];
    const args = argumentsOf(tree, node);
    if (tree.type(node) === 'macro_invocation' && name === 'format') {
      return this.formatted(this.macroArguments(node), depth);
    }
    if (name === 'format') return this.formatted([tree.firstChild(callee), ...args], depth);
    if (name === 'Sprintf') return this.formatted(args, depth);
    if (name === 'urljoin') return this.joined(args, depth);
    // A URL that is relative to the module names a file.
    if (name === 'URL' && tree.text(args[1] ?? NONE) === 'import.meta.url') return undefined;
    if (name === 'URL') return this.joined(args.toReversed(), depth);
    if (/^(to_?[sS]tring|String|as_str)$/.test(name ?? ''))
      return this.of(tree.firstChild(callee), depth + 1);
    const readsEnvironment = /\b(getenv|environ\.get)$/.test(tree.text(callee));
    return readsEnvironment ? this.of(args[1] ?? NONE, depth + 1) : undefined;
  }

  /** The last named token before each comma. */
  private macroArguments(macro: SyntaxNode): SyntaxNode[] {
    const { tree } = this;
    const tokens = tree.children(tree.childOfType(macro, 'token_tree'));
    return tokens.filter((token) =>
      /^\s*[,)]/.test(tree.source.slice(tree.end(token), tree.end(token) + 40)),
    );
  }

  private formatted([format = NONE, ...values]: SyntaxNode[], depth: number): string | undefined {
    return this.of(format, depth + 1)
      ?.replace(/\{([A-Z_]+)\}/g, (hole, name: string) => this.ofName(name, format, depth) ?? hole)
      .replace(FORMAT_HOLE, () => this.part(values.shift() ?? NONE, depth));
  }

  /** The value last given to a name above `at`, in a block that holds `at`. */
  valueOfName(at: SyntaxNode, name = this.tree.text(at)): SyntaxNode {
    const { tree } = this;
    const isField = name.includes('.');
    const definitions = (this.definitions ??= this.findDefinitions()).get(
      name.replace(/^\w+\./, ''),
    );
    const definition = definitions?.findLast((each) => {
      if (each < at && at < tree.after(each)) return false;
      let block = tree.parent(each);
      while (block > 0 && !/block|body|statement_list/.test(tree.type(block)))
        block = tree.parent(block);
      return isField || block <= 0 || (each < at && at < tree.after(block));
    });
    const isHidden = definition === undefined || this.isParameter(name, at, definition);
    return isHidden ? NONE : this.valueIn(definition);
  }

  private ofName(name: string, at: SyntaxNode, depth: number): string | undefined {
    return this.of(this.valueOfName(at, name), depth + 1);
  }

  /** Whether a function between a definition and `at` has a parameter of its name. */
  private isParameter(name: string, at: SyntaxNode, definition: SyntaxNode): boolean {
    const { tree } = this;
    for (
      let node = at;
      node > 0 && !(node < definition && definition < tree.after(node));
      node = tree.parent(node)
    ) {
      const list =
        tree.text(tree.child(node, 'parameters')) || tree.text(tree.child(node, 'parameter'));
      if (list.match(/(?<!=\s*)\b\w+/g)?.includes(name)) return true;
    }
    return false;
  }

  private findDefinitions(): Map<string, SyntaxNode[]> {
    const { tree } = this;
    const definitions = new Map<string, SyntaxNode[]>();
    for (let node = 0; node < tree.size; node++) {
      if (!tree.isNamed(node) || !DEFINITION.test(tree.type(node))) continue;
      const [target, value] = tree
        .children(node)
        .filter((each) => !/modifier|specifier/.test(tree.type(each)));
      if (target === undefined || value === undefined) continue;
      const name = tree.text(target).replace(HOLDER, '');
      definitions.set(name, [...(definitions.get(name) ?? []), node]);
    }
    return definitions;
  }
}
