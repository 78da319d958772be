import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import {
  builtin,
  declared,
  draftDeclaration,
  instance,
  member,
  NOTHING,
  UNKNOWN,
  type Draft,
} from '../../extraction/drafts';
import { Protocol } from '../../extraction/expression';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { words } from '../language';
import { SCALAR, STRING, UNWRAPPED } from './builtins';
import { callOf, sliceOf } from './expressions';
import { attributeText, sourceOf } from './items';
import { macroKey } from './modules';
import { fieldName, isCapitalised, lastSegmentOf, nameIn, pathOf } from './paths';
import { readMarkedField } from '../../extraction/classes/variables';

/** Their arguments are not run where they stand. */
export const QUOTING = words('quote quote_spanned parse_quote parse_quote_spanned stringify cfg');
const WORD = /^(identifier|self|super|crate|primitive_type|default|union)$/;
const KEYWORD = /^(else|in|move|ref|dyn)$/;

export const macroVisitors: Visitors = {
  // A group stands for the list of its parts.
  token_tree: (file, node) => ['first', ...new TokenReader(file, node).readAll()],

  macro_definition(file, node) {
    const { tree } = file;
    const source = sourceOf(file, node, 'function');
    const macro = file.declare('function', `${source.name}!`);
    macro.values = [UNKNOWN];
    const exported = /\bmacro_export\b/.test(attributeText(tree, node));
    file.defineSymbol(macro, { ...source, exported, body: tree.after(tree.child(node, 'name')) });
    if (file.scope.declaration !== file.module) return;
    file.provides.push(macroKey(source.name, false), macroKey(source.name, exported));
  },

  macro_invocation(file, node) {
    const name = lastSegmentOf(file.tree, file.tree.child(node, 'macro'));
    return readInvocation(file, name, file.tree.childOfType(node, 'token_tree'));
  },
};

function readInvocation(file: FileReader, site: SyntaxNode, tokens: SyntaxNode): Draft {
  const name = nameIn(file.tree, site);
  const local = file.scope.find(`${name}!`);
  file.call(local ? declared(local) : member(['module', `macro ${name}`], `${name}!`), [], site);
  const [first = UNKNOWN] = QUOTING.has(name) ? [] : partsOf(file.visit(tokens));
  if (name === 'vec') return builtin('Vec', first);
  if (name === 'ready') return member(first, '[ready]');
  if (name === 'format') return STRING;
  return name === 'dbg' ? first : UNKNOWN;
}

function partsOf(group: Draft): Draft[] {
  return group.slice(1) as Draft[];
}

/** The grammar leaves a macro's arguments as tokens. This finds the paths and calls among them. */
class TokenReader {
  private readonly tokens: SyntaxNode[] = [];
  private position = 0;

  constructor(
    private readonly file: FileReader,
    group: SyntaxNode,
  ) {
    const { tree } = file;
    for (let token = group + 1; token < tree.after(group); token = tree.after(token)) {
      if (!tree.isComment(token)) this.tokens.push(token);
    }
    this.tokens = this.tokens.slice(1, -1);
  }

  /** The value of each part between commas. */
  readAll(): Draft[] {
    const values: Draft[] = [];
    // Definitions inside a macro are no symbols, so their calls would have no caller.
    if (
      this.tokens.some((token) =>
        /^(fn|impl|struct|enum|trait|use)$/.test(this.file.tree.type(token)),
      )
    )
      return values;
    this.file.inScope('block', () => {
      while (this.position < this.tokens.length) {
        values.push(this.readPart());
        this.position++;
      }
    });
    return values;
  }

  private readPart(): Draft {
    while (/^(&|&&|\*|mut|move)$/.test(this.peek())) this.position++;
    if (this.peek() === '|' || this.peek() === '||') return this.readClosure();
    const operands: Draft[] = [];
    while (this.position < this.tokens.length && !/^[,;]$/.test(this.peek())) {
      if (this.peek() === 'let' || this.peek() === 'for') this.bindUntil(/^(=|in|;)$/);
      else operands.push(this.readChain());
    }
    return operands.length === 1 ? (operands[0] ?? NOTHING) : UNKNOWN;
  }

  private readClosure(): Draft {
    const closure = draftDeclaration('function');
    this.file.inScope('block', () => {
      const isSimple = this.peek(2) === '|';
      const bound = this.peek() === '|' ? this.bindUntil(/^\|$/) : [];
      if (isSimple) closure.parameters = bound;
      this.position++;
      closure.values = [this.readPart()];
    });
    return declared(closure);
  }

  /** Skips a pattern. Its names hide others, but their types are not followed. */
  private bindUntil(end: RegExp) {
    const { file } = this;
    const { tree } = file;
    const bound = [];
    while (++this.position < this.tokens.length && !end.test(this.peek())) {
      const token = this.token();
      for (let node = token; node < tree.after(token); node++) {
        if (tree.type(node) !== 'identifier' || isCapitalised(tree.text(node))) continue;
        bound.push(file.declare('parameter', tree.text(node), { from: tree.end(node) }));
      }
    }
    return bound;
  }

  private readChain(): Draft {
    let value = this.readOperand();
    for (;;) {
      if (this.take('?')) value = member(value, UNWRAPPED);
      else if (this.take('.')) value = this.readMember(value);
      else if (this.peek() !== '[') return value;
      else {
        const isRange = this.file.tree.text(this.token()).includes('..');
        this.file.visit(this.next());
        value = isRange ? sliceOf(value) : member(value, Protocol.Indexed);
      }
    }
  }

  private readMember(object: Draft): Draft {
    const site = this.next();
    const name = nameIn(this.file.tree, site);
    if (name === 'await') return member(object, Protocol.Awaited);
    this.skipTypeArguments();
    if (this.peek() !== '(') return readMarkedField(this.file, object, fieldName(name), site);
    return this.readCall(member(object, name), site);
  }

  private readOperand(): Draft {
    const { file } = this;
    const { tree } = file;
    let site = this.next();
    const type = tree.type(site);
    if (type === '#') this.position++;
    if (type === 'token_tree') {
      const [only = UNKNOWN, ...more] = partsOf(file.visit(site));
      if (tree.type(site + 1) === '[') return builtin('Vec', only);
      return more.length === 0 ? only : UNKNOWN;
    }
    if (type.endsWith('_literal')) return type.includes('string') ? STRING : SCALAR;
    if (!WORD.test(type) || KEYWORD.test(tree.text(site))) return UNKNOWN;

    const segments = [nameIn(tree, site)];
    for (this.skipTypeArguments(); this.take('::'); this.skipTypeArguments()) {
      site = this.next();
      segments.push(nameIn(tree, site));
    }
    if (segments.join() === 'self') return file.scope.receiver ?? UNKNOWN;
    if (this.peek() === '!' && tree.type(this.token(1)) === 'token_tree') {
      this.position++;
      return readInvocation(file, site, this.next());
    }
    // The name of an argument or of a field.
    if (this.peek() === '=' || this.peek() === ':') return UNKNOWN;
    const path = file.use('references', pathOf(file, site, segments, false), site);
    if (this.peek() === '(') return this.readCall(path, site);
    if (this.peek() !== '{' || !/^[A-Z].*[a-z]/.test(tree.text(site))) return path;
    file.visit(this.next());
    return instance(path);
  }

  private readCall(callee: Draft, site: SyntaxNode): Draft {
    const { file } = this;
    const group = file.visit(this.next());
    return callOf(file, callee, partsOf(group), site);
  }

  private skipTypeArguments(): void {
    if (this.peek() !== '::' || this.peek(1) !== '<') return;
    this.position++;
    let depth = 0;
    do {
      const text = this.peek();
      if (/^[<>]+$/.test(text)) depth += text.startsWith('<') ? text.length : -text.length;
    } while (++this.position < this.tokens.length && depth > 0);
  }

  /** A token's text; of a group, its opening bracket. */
  private peek(ahead = 0): string {
    const { tree } = this.file;
    const token = this.token(ahead);
    return tree.text(tree.type(token) === 'token_tree' ? token + 1 : token);
  }

  private take(text: string): boolean {
    if (this.peek() !== text) return false;
    this.position++;
    return true;
  }

  private next(): SyntaxNode {
    return this.tokens[this.position++] ?? NONE;
  }

  private token(ahead = 0): SyntaxNode {
    return this.tokens[this.position + ahead] ?? NONE;
  }
}
