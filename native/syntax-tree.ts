/** A node is its position in the tree, in the order of the source. The root is 0. */
export type SyntaxNode = number;

/** Stands for a missing node. Every accessor takes it, so look-ups chain without checks. */
export const NONE: SyntaxNode = -1;

/** The words of one node in the flat array. */
export const enum Word {
  /** The type's id in the low half, the field's id and the flags in the high half. */
  Tag = 0,
  Start = 1,
  End = 2,
  /** The first node after this one's descendants. */
  After = 3,
  Parent = 4,
}
export const WORDS_PER_NODE = 5;

export const FIELD_SHIFT = 16;
const FIELD_MASK = 0x0fff;
export const NAMED_FLAG = 1 << 28;
export const MISSING_FLAG = 1 << 29;
/** Set on an error or missing node, and on each of its ancestors. */
export const HAS_ERROR_FLAG = 1 << 30;
export const ERROR_TYPE_ID = 0xffff;

/** A grammar's names, by id. */
export interface Vocabulary {
  types: readonly string[];
  fields: readonly string[];
  /** For each type. */
  areComments: readonly boolean[];
}

/** A whole syntax tree in one typed array. Offsets count UTF-16 units, as JavaScript does. */
export class SyntaxTree {
  readonly size: number;

  constructor(
    readonly source: string,
    readonly words: Int32Array,
    private readonly vocabulary: Vocabulary,
  ) {
    this.size = words.length / WORDS_PER_NODE;
  }

  type(node: SyntaxNode): string {
    if (node === NONE) return '';
    const id = this.word(node, Word.Tag) & 0xffff;
    return id === ERROR_TYPE_ID ? 'ERROR' : (this.vocabulary.types[id] ?? '');
  }

  /** The field that holds `node` in its parent, or the empty string. */
  field(node: SyntaxNode): string {
    return this.vocabulary.fields[(this.word(node, Word.Tag) >> FIELD_SHIFT) & FIELD_MASK] ?? '';
  }

  /** Keywords and punctuation are not named. */
  isNamed(node: SyntaxNode): boolean {
    return (this.word(node, Word.Tag) & NAMED_FLAG) !== 0;
  }

  isMissing(node: SyntaxNode): boolean {
    return (this.word(node, Word.Tag) & MISSING_FLAG) !== 0;
  }

  hasError(node: SyntaxNode): boolean {
    return (this.word(node, Word.Tag) & HAS_ERROR_FLAG) !== 0;
  }

  start(node: SyntaxNode): number {
    return this.word(node, Word.Start);
  }

  end(node: SyntaxNode): number {
    return this.word(node, Word.End);
  }

  text(node: SyntaxNode): string {
    return this.source.slice(this.start(node), this.end(node));
  }

  /** The first node that follows `node` and all its descendants. */
  after(node: SyntaxNode): SyntaxNode {
    return this.word(node, Word.After);
  }

  parent(node: SyntaxNode): SyntaxNode {
    return node === NONE ? NONE : this.word(node, Word.Parent);
  }

  /** The first child in that field. */
  child(node: SyntaxNode, field: string): SyntaxNode {
    for (let child = node + 1, end = this.after(node); child < end; child = this.after(child)) {
      if (this.field(child) === field) return child;
    }
    return NONE;
  }

  /** The first child of that type, named or not. */
  childOfType(node: SyntaxNode, type: string): SyntaxNode {
    for (let child = node + 1, end = this.after(node); child < end; child = this.after(child)) {
      if (this.type(child) === type) return child;
    }
    return NONE;
  }

  /** The named children, comments left out; with `field`, only those in it. */
  children(node: SyntaxNode, field?: string): SyntaxNode[] {
    const children: SyntaxNode[] = [];
    for (let child = node + 1, end = this.after(node); child < end; child = this.after(child)) {
      if (!this.isNamed(child) || this.isComment(child)) continue;
      if (field === undefined || this.field(child) === field) children.push(child);
    }
    return children;
  }

  /** The first named child that is no comment. */
  firstChild(node: SyntaxNode): SyntaxNode {
    for (let child = node + 1, end = this.after(node); child < end; child = this.after(child)) {
      if (this.isNamed(child) && !this.isComment(child)) return child;
    }
    return NONE;
  }

  /** Every node of one of these types, in order. Pass the same set each time: it keys a cache. */
  nodesOfTypes(types: ReadonlySet<string>): SyntaxNode[] {
    const { words } = this;
    const wanted = maskOf(this.vocabulary, types);
    const nodes: SyntaxNode[] = [];
    for (let node = 0; node < this.size; node++) {
      if (wanted[(words[node * WORDS_PER_NODE] ?? 0) & 0xffff] === 1) nodes.push(node);
    }
    return nodes;
  }

  isComment(node: SyntaxNode): boolean {
    if (node === NONE) return false;
    return this.vocabulary.areComments[this.word(node, Word.Tag) & 0xffff] === true;
  }

  private word(node: SyntaxNode, word: Word): number {
    return node === NONE ? 0 : (this.words[node * WORDS_PER_NODE + word] ?? 0);
  }
}

const masks = new WeakMap<ReadonlySet<string>, Map<Vocabulary, Uint8Array>>();

/** For each type id, whether its name is among `types`. */
function maskOf(vocabulary: Vocabulary, types: ReadonlySet<string>): Uint8Array {
  const byVocabulary = masks.get(types) ?? new Map<Vocabulary, Uint8Array>();
  const mask =
    byVocabulary.get(vocabulary) ?? Uint8Array.from(vocabulary.types, (type) => +types.has(type));
  masks.set(types, byVocabulary.set(vocabulary, mask));
  return mask;
}
