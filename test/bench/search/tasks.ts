import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../../../main/platform/collections';
import { wordsOf } from '../../../main/search/words';
import type { IndexedSymbol } from './indexed';

/** A query, and the ids of the symbols that answer it. Every label comes from the code itself. */
export interface Question {
  query: string;
  answers: string[];
}

const MAX_QUESTIONS = 300;
const MIN_WORDS = 4;
const MAX_FUNCTIONS_IN_A_COMMIT = 3;
const PYTHON_DOCSTRING = /(?<=(?:^|:[ \t]*(?:#.*)?\n)\s*)[rRuU]?("""|''')[^]*?\1/g;

export const isFunction = ({ kind }: IndexedSymbol) => kind === 'function' || kind === 'method';

/** The first sentence of each function's doc comment, unless another has the same. */
export function docstringQuestions(symbols: IndexedSymbol[]): Question[] {
  const sentenceOf = ({ doc }: IndexedSymbol) => doc.split(/(?<=[.!?])\s/, 1)[0];
  const documented = symbols.filter((symbol) => isFunction(symbol) && !symbol.isTest);
  const questions = uniqueBy(documented, sentenceOf).map((symbol) => {
    return { query: sentenceOf(symbol), answers: [symbol.id] };
  });
  return sample(questions.filter(isSentence));
}

/** From classes and constants too, as their docs often repeat those of their functions. */
export function removeDocstrings(root: string, symbols: IndexedSymbol[]) {
  for (const [path, inFile] of groupBy(symbols, (symbol) => symbol.path)) {
    const lines = readFileSync(join(root, path), 'utf8').split('\n');
    for (const { docLine, startLine } of inFile) lines.fill('', docLine - 1, startLine - 1);
    const text = lines.join('\n');
    const stripped = path.endsWith('.py')
      ? text.replace(PYTHON_DOCSTRING, '...')
      : text.replace(/^\s*\/\*\*[^]*?\*\//gm, '');
    writeFileSync(join(root, path), stripped);
  }
}

/** Names that only one symbol has. */
export function nameQuestions(symbols: IndexedSymbol[]) {
  const unique = uniqueBy(symbols, ({ name }) => name).filter(({ name }) =>
    /^[\w$]*[a-z][\w$]*$/i.test(name),
  );
  const asked = (queryOf: (name: string) => string | false) =>
    sample(unique.map(({ id, name }) => ({ query: queryOf(name) || '', answers: [id] })));
  return {
    exact: asked((name) => name),
    split: asked((name) => wordsOf(name).length > 1 && wordsOf(name).join(' ')),
    typo: asked((name) => name.length >= 6 && withTypo(name)),
  };
}

/** The subject of each commit whose surviving lines lie in just a few functions outside tests. */
export function commitQuestions(root: string, symbols: IndexedSymbol[]): Question[] {
  const functions = symbols.filter((symbol) => isFunction(symbol) && !symbol.isTest);
  const changed = new Map<string, Set<string>>();
  for (const [path, inFile] of groupBy(functions, (symbol) => symbol.path)) {
    const options = { cwd: root, encoding: 'utf8', maxBuffer: 2 ** 28 } as const;
    const blame = execFileSync('git', ['blame', '-w', '--line-porcelain', '--', path], options);
    [...blame.matchAll(/^summary (.*)$/gm)].forEach(([, subject], index) => {
      const holder = inFile.findLast((each) => each.startLine <= index + 1 && index < each.endLine);
      if (holder) changed.set(subject, (changed.get(subject) ?? new Set()).add(holder.id));
    });
  }
  const questions = Array.from(changed, ([query, ids]) => ({ query, answers: [...ids] }));
  return sample(
    questions.filter(
      (each) =>
        isSentence(each) &&
        each.answers.length <= MAX_FUNCTIONS_IN_A_COMMIT &&
        !/^Merge /.test(each.query),
    ),
  );
}

/** One letter dropped, doubled, replaced, or swapped with the next. The same name gets the same. */
function withTypo(name: string) {
  const [place, slip] = digestOf(name);
  const at = place % (name.length - 1);
  const [letter, next] = name.slice(at);
  const typed = [next, letter + letter + next, `x${next}`, next + letter][slip % 4];
  const mistyped = name.slice(0, at) + typed + name.slice(at + 2);
  return mistyped !== name && mistyped;
}

const isSentence = ({ query }: Question) => query.split(' ').length >= MIN_WORDS;
const digestOf = (text: string) => createHash('sha1').update(text).digest();

function uniqueBy<Item>(items: Item[], keyOf: (item: Item) => string) {
  return [...groupBy(items, keyOf).values()].filter(({ length }) => length === 1).flat();
}

/** The same ones in every run. */
function sample(questions: Question[]) {
  return questions
    .filter(({ query }) => query !== '')
    .sort((a, b) => digestOf(a.query).compare(digestOf(b.query)))
    .slice(0, MAX_QUESTIONS);
}
