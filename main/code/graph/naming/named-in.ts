import type { Graph, Node } from '../reading/graph';
import { meantBy } from './lookup';
import { lastPartOf } from './symbol-names';

const WORD = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`;
const NAME = new RegExp(String.raw`(?:[\w./-]+\.\w+:)?${WORD}(?:(?:\.|::|->|#)${WORD})*`, 'gu');
/** `parse_args`, `parseArgs`, `Model.save`, `sha256`: no word of prose is written like this. */
const LOOKS_LIKE_CODE = /[_$.:#>\d]|\p{Ll}\p{Lu}/u;
const SAYS_IT_IS_CODE = /^\s+(function|method|class|helper|type|interface|struct)\b/;

/** Words that prompts use for their own meaning, and that code often uses as names. */
const EVERYDAY_WORDS = new Set(
  `about add after all also and any are before bug build but call can case change check class close
  code create data default delete does done each edit error file find first fix for from function
  get has have help here how into item just last let like line list look main make method more move
  name need new next not now one only open other out please read remove result return run same see
  set should show some start step stop take test text than that the them then there they this time
  try type update use value want was what when where which why will with work write you`.split(
    /\s+/,
  ),
);

const MAX_CHARACTERS = 20_000;
const MAX_NAMES = 200;
/** A name that more symbols share points at none of them. */
const MAX_NAMESAKES = 3;

/**
 * The symbols that a prompt or a task names, the surest first: names that are written as code, and
 * then ordinary words that are the name of just one symbol outside the tests.
 */
export function symbolsNamedIn(graph: Graph, given: string, limit = 10): Node[] {
  const text = given.slice(0, MAX_CHARACTERS);
  const isCode = new Map<string, boolean>();
  for (const { 0: name, index } of text.matchAll(NAME)) {
    const rest = text.slice(index + name.length, index + name.length + 12);
    const isMarked = text[index - 1] === '`' || rest.startsWith('(') || SAYS_IT_IS_CODE.test(rest);
    if (isMarked || LOOKS_LIKE_CODE.test(name)) isCode.set(name, true);
    else if (!isCode.has(name) && !isEveryday(name) && !isProse(text, name, index))
      isCode.set(name, false);
  }

  const names = [...isCode].sort((a, b) => Number(b[1]) - Number(a[1])).slice(0, MAX_NAMES);
  const nodes = names.flatMap(([name, isSure]) => {
    // Most words name nothing, and this finds that out at once.
    if (graph.named(lastPartOf(name)).length === 0) return [];
    const all = meantBy(graph, name).filter(({ key }) => key !== '');
    const source = all.filter(({ file }) => !file.isTest);
    const meant = source.length > 0 || !isSure ? source : all;
    return meant.length <= (isSure ? MAX_NAMESAKES : 1) ? meant : [];
  });
  return [...new Set(nodes)].slice(0, limit);
}

/** "An option" is any option, and "echo the result" and "then confirm" are things to do. */
function isProse(text: string, word: string, index: number): boolean {
  const before = text.slice(Math.max(0, index - 8), index);
  const after = text.slice(index + word.length, index + word.length + 8);
  if (/\b(then|please) $/i.test(before)) return true;
  if (/\ban? $/i.test(before)) return word === word.toLowerCase();
  return /(^|[.,;!?] |\band )$/.test(before) && /^ (the|an?|it|my|our) /.test(`${after} `);
}

function isEveryday(word: string): boolean {
  return word.length < 3 || EVERYDAY_WORDS.has(word.toLowerCase());
}
