import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Language, Parser, type Tree, type TreeCursor } from 'web-tree-sitter';
import { grammarFolder, type Grammar } from './grammars';
import {
  ERROR_TYPE_ID,
  FIELD_SHIFT,
  HAS_ERROR_FLAG,
  MISSING_FLAG,
  NAMED_FLAG,
  NONE,
  SyntaxTree,
  Word,
  WORDS_PER_NODE,
  type SyntaxNode,
} from './syntax-tree';
import { vocabularyOf } from './vocabulary';

let runtime: Promise<void> | undefined;

/** Fills the same array as the addon does, and needs no compiler. */
export async function wasmParser(grammar: Grammar): Promise<(text: string) => SyntaxTree> {
  if (!grammar.wasm) {
    throw new Error(
      `${grammar.package} runs only on the native kernel. Install a C compiler, then Cairn again.`,
    );
  }
  await (runtime ??= Parser.init());
  const language = await Language.load(readFileSync(join(grammarFolder(grammar), grammar.wasm)));
  const vocabulary = vocabularyOf(language);
  const parser = new Parser().setLanguage(language);
  return (text) => {
    const tree = parser.parse(text);
    if (!tree) throw new Error('The parser gave no tree.');
    try {
      return new SyntaxTree(text, flatten(tree), vocabulary);
    } finally {
      tree.delete();
    }
  };
}

function flatten(tree: Tree): Int32Array {
  const { descendantCount, hasError } = tree.rootNode;
  const words = new Int32Array(descendantCount * WORDS_PER_NODE);
  const cursor = tree.walk();
  let parent = NONE;
  let count = 0;
  do {
    let node = count++;
    const base = node * WORDS_PER_NODE;
    words[base + Word.Tag] = tagOf(cursor) | (hasError ? errorFlagsOf(cursor) : 0);
    words[base + Word.Start] = cursor.startIndex;
    words[base + Word.End] = cursor.endIndex;
    words[base + Word.Parent] = parent;
    if (cursor.gotoFirstChild()) {
      parent = node;
      continue;
    }
    words[base + Word.After] = count;
    while (parent !== NONE && !cursor.gotoNextSibling()) {
      cursor.gotoParent();
      node = parent;
      words[node * WORDS_PER_NODE + Word.After] = count;
      parent = parentOf(words, node);
    }
  } while (parent !== NONE);
  cursor.delete();
  return words.subarray(0, count * WORDS_PER_NODE);
}

function tagOf(cursor: TreeCursor): number {
  const named = cursor.nodeIsNamed ? NAMED_FLAG : 0;
  return cursor.nodeTypeId | (cursor.currentFieldId << FIELD_SHIFT) | named;
}

function errorFlagsOf(cursor: TreeCursor): number {
  const node = cursor.currentNode;
  if (node.isMissing) return MISSING_FLAG | HAS_ERROR_FLAG;
  // tree-sitter gives a stray character no error cost of its own.
  return node.hasError || node.typeId === ERROR_TYPE_ID ? HAS_ERROR_FLAG : 0;
}

function parentOf(words: Int32Array, node: SyntaxNode): SyntaxNode {
  return words[node * WORDS_PER_NODE + Word.Parent] ?? NONE;
}
