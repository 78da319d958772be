/**
 * Facts as they travel from a parser and rest in the index. The four long lists are numbers and a
 * table of words, a third of the size of their JSON and much quicker to write. The rest is JSON.
 */
import type { Declaration, DeclarationKind } from '../extraction/declaration';
import type { Expression } from '../extraction/expression';
import type { FileFacts, SymbolFact, Use, UseKind } from '../extraction/facts';
import type { SymbolKind } from '../model';
import { ByteReader, ByteWriter } from './byte-stream';

export type ShortFacts = Omit<FileFacts, 'symbols' | 'declarations' | 'expressions' | 'uses'>;

/** The lengths of the short facts and of the words, which follow in that order. */
const HEAD_BYTES = 8;

export function encodeFacts(facts: FileFacts): Buffer {
  const { symbols, declarations, expressions, uses, ...short } = facts;
  const out = new ByteWriter();
  const writeAll = <Item>(items: Item[], write: (out: ByteWriter, item: Item) => void): void => {
    out.number(items.length);
    for (const item of items) write(out, item);
  };
  writeAll(symbols, writeSymbol);
  writeAll(declarations, writeDeclaration);
  writeAll(expressions, writeExpression);
  writeAll(uses, writeUse);

  const texts = [short, out.words].map((part) => Buffer.from(JSON.stringify(part)));
  const head = Buffer.allocUnsafe(HEAD_BYTES);
  texts.forEach(({ length }, index) => head.writeUInt32LE(length, 4 * index));
  return Buffer.concat([head, ...texts, out.written]);
}

export function decodeFacts(bytes: Buffer): FileFacts {
  const wordsStart = HEAD_BYTES + bytes.readUInt32LE(0);
  const wordsEnd = wordsStart + bytes.readUInt32LE(4);
  const words = JSON.parse(bytes.toString('utf8', wordsStart, wordsEnd)) as string[];
  const from = new ByteReader(bytes.subarray(wordsEnd), words);
  return {
    symbols: from.list(readSymbol),
    declarations: from.list(readDeclaration),
    expressions: from.list(readExpression),
    uses: from.list(readUse),
    ...decodeShortFacts(bytes),
  };
}

export function decodeShortFacts(bytes: Buffer): ShortFacts {
  const end = HEAD_BYTES + bytes.readUInt32LE(0);
  return JSON.parse(bytes.toString('utf8', HEAD_BYTES, end)) as ShortFacts;
}

function writeSymbol(out: ByteWriter, symbol: SymbolFact): void {
  out.word(symbol.key);
  out.word(symbol.name);
  out.word(symbol.qualifiedName);
  out.word(symbol.kind);
  out.number(symbol.parent + 1);
  out.number(symbol.startLine);
  out.number(symbol.endLine);
  out.number(symbol.docLine);
  out.word(symbol.signature);
  out.word(symbol.doc);
  out.number(symbol.exported ? 1 : 0);
  out.number(symbol.isProperty ? 1 : 0);
  out.number(symbol.isTest ? 1 : 0);
}

function readSymbol(from: ByteReader): SymbolFact {
  return {
    key: from.word(),
    name: from.word(),
    qualifiedName: from.word(),
    kind: from.word() as SymbolKind,
    parent: from.number() - 1,
    startLine: from.number(),
    endLine: from.number(),
    docLine: from.number(),
    signature: from.word(),
    doc: from.word(),
    exported: from.number() === 1,
    isProperty: from.number() === 1,
    isTest: from.number() === 1,
  } satisfies Record<keyof SymbolFact, unknown>;
}

/** The fields of a declaration that most lack. They are written all together, or not at all. */
const RARE_LISTS = [
  'typeParameters',
  'bases',
  'spreads',
  'opens',
  'conforms',
  'proves',
  'receives',
  'text',
] as const;
const RARE_WORDS = ['package', 'signature'] as const;

/** A new field of `Declaration` fails to compile here, until it is written too. */
type Whole<Written extends string> = [keyof Declaration] extends [Written] ? Declaration : never;
type Common = 'kind' | 'name' | 'flags' | 'symbol' | 'owner' | 'values' | 'parameters';
type Rare = 'outer' | (typeof RARE_LISTS)[number] | (typeof RARE_WORDS)[number];

const enum Has {
  Values = 1,
  Parameters = 2,
  RareFields = 4,
}

function writeDeclaration(out: ByteWriter, declaration: Whole<Common | Rare>): void {
  const { values, parameters } = declaration;
  const isRare = hasRareFields(declaration);
  out.number(
    (values ? Has.Values : 0) | (parameters ? Has.Parameters : 0) | (isRare ? Has.RareFields : 0),
  );
  out.word(declaration.kind);
  out.word(declaration.name);
  out.number(declaration.flags);
  out.number((declaration.symbol ?? -1) + 1);
  out.number((declaration.owner ?? -1) + 1);
  if (values) out.numbers(values);
  if (parameters) out.numbers(parameters);
  if (!isRare) return;
  out.number((declaration.outer ?? -1) + 1);
  for (const field of RARE_LISTS) out.numbers(declaration[field] ?? []);
  for (const field of RARE_WORDS) {
    const word = declaration[field];
    out.number(word === undefined ? 0 : out.indexOf(word) + 1);
  }
}

function readDeclaration(from: ByteReader): Declaration {
  const has = from.number();
  const declaration: Declaration = {
    kind: from.word() as DeclarationKind,
    name: from.word(),
    flags: from.number(),
    symbol: readOptional(from),
    owner: readOptional(from),
    values: has & Has.Values ? from.numbers() : undefined,
    parameters: has & Has.Parameters ? from.numbers() : undefined,
  };
  if (!(has & Has.RareFields)) return declaration;
  declaration.outer = readOptional(from);
  for (const field of RARE_LISTS) {
    const list = from.numbers();
    if (list.length > 0) declaration[field] = list;
  }
  for (const field of RARE_WORDS) {
    const place = readOptional(from);
    if (place !== undefined) declaration[field] = from.words[place];
  }
  return declaration;
}

/** Each is named, since a look-up by a name in a variable is many times slower. */
function hasRareFields(each: Declaration): boolean {
  const list = each.typeParameters ?? each.bases ?? each.spreads ?? each.opens ?? each.conforms;
  const other = each.proves ?? each.receives ?? each.outer ?? each.package ?? each.signature;
  return (list ?? other ?? each.text) !== undefined;
}

function readOptional(from: ByteReader): number | undefined {
  const value = from.number();
  return value === 0 ? undefined : value - 1;
}

/** An odd number is a word, and an even one an index. */
function writeExpression(out: ByteWriter, expression: Expression): void {
  out.number(expression.length);
  for (const part of expression) {
    out.number(typeof part === 'number' ? part * 2 : out.indexOf(part) * 2 + 1);
  }
}

function readExpression(from: ByteReader): Expression {
  return from.list(readPart) as Expression;
}

function readPart(from: ByteReader): string | number | undefined {
  const value = from.number();
  return value & 1 ? from.words[value >> 1] : value >> 1;
}

function writeUse(out: ByteWriter, use: Use): void {
  out.word(use[0]);
  out.number(use[1]);
  out.number(use[2]);
  out.number(use[3]);
}

function readUse(from: ByteReader): Use {
  return [from.word() as UseKind, from.number(), from.number(), from.number()];
}
