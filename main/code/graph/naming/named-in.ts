import type { Graph, Node } from '../reading/graph';
import { meantBy } from './lookup';
import { lastPartOf } from './symbol-names';
import { isField } from '../../model';

const WORD = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`;
/** The look behind keeps a long run of such characters from being tried at each of them. */
const FILE = String.raw`(?<![\w./-])[\w./-]+\.\w+:`;
const NAME = new RegExp(String.raw`(?:${FILE})?${WORD}(?:(?:\.|::|->|#)${WORD})*`, 'gu');
/** `parse_args`, `parseArgs`, `Model.save`, `sha256`: no word of prose is written like this. */
const LOOKS_LIKE_CODE = /[_$.:#>\d]|\p{Ll}\p{Lu}/u;
const SAYS_IT_IS_CODE = /^\s+(function|method|class|helper|type|interface|struct)\b/;

/** "A signature" is any one, and "the size of" is a property of something else. */
const NOUN_BEFORE = /\b(an?|any|some|every|each|its|their|your) $/i;
const NOUN_AFTER = /^ of\b/;
/** "Then confirm" and "echo the result" are things to do. */
const VERB_BEFORE = /\b(then|please) $/i;
const ORDER = { before: /(^|[.,;!?] |\band )$/, after: /^ (the|an?|it|my|our)( |$)/ };
const CONTEXT_LENGTH = 24;

const wordsIn = (list: string): Set<string> => new Set(list.split(/\s+/));

/** Words that stand before "function" or "class" without being its name. */
const GRAMMAR =
  wordsIn(`a an and another any each every first helper its last my new no one or other
  our same some that the their this what which whole your`);

/** Words that prompts use for their own meaning, and that code often uses as names. */
const EVERYDAY_WORDS = wordsIn(
  `about add after all also are argument before body bug build but call caller can case change check
  class close code comment commit create data default delete does done edit error feature field file
  find fix for from function get has have help here how interface into item just let like line list
  look main make method module more move name need next not now only open out parameter please read
  refactor remove rename result return run see set should show signature start step stop take test
  text than them then there they time try type update use value variable want was when where why will
  with work write you`,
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
    const before = text.slice(Math.max(0, index - CONTEXT_LENGTH), index);
    const after = text.slice(index + name.length, index + name.length + CONTEXT_LENGTH);
    const reading = readingOf(before, name, after);
    if (reading !== 'prose') isCode.set(name, isCode.get(name) || reading === 'code');
  }

  const names = [...isCode].sort((a, b) => Number(b[1]) - Number(a[1])).slice(0, MAX_NAMES);
  const nodes = names.flatMap(([name, isSure]) => {
    // Most words name nothing, and this finds that out at once.
    if (graph.named(lastPartOf(name)).length === 0) return [];
    const all = meantBy(graph, name).filter(
      ({ key, symbol }) => key !== '' && (isSure || !isField(symbol)),
    );
    const source = all.filter(({ file }) => !file.isTest);
    const meant = source.length > 0 || !isSure ? source : all;
    return meant.length <= (isSure ? MAX_NAMESAKES : 1) ? meant : [];
  });
  return [...new Set(nodes)].slice(0, limit);
}

function readingOf(before: string, name: string, after: string): 'code' | 'either' | 'prose' {
  if (before.endsWith('`') || after.startsWith('(') || LOOKS_LIKE_CODE.test(name)) return 'code';
  const word = name.toLowerCase();
  if (GRAMMAR.has(word)) return 'prose';
  if (SAYS_IT_IS_CODE.test(after)) return 'code';
  const isNoun = name === word && (NOUN_BEFORE.test(before) || NOUN_AFTER.test(after));
  const isVerb = VERB_BEFORE.test(before) || (ORDER.before.test(before) && ORDER.after.test(after));
  return isNoun || isVerb || word.length < 3 || EVERYDAY_WORDS.has(word) ? 'prose' : 'either';
}
