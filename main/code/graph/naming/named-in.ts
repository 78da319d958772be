import { isStopWord, wordSet } from '../../../search';
import type { Graph, Node } from '../reading/graph';
import { meantBy } from './lookup';
import { lastPartOf } from './symbol-names';
import { isField } from '../../model';

const WORD = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`;
/** Where a name meets a script that is written without spaces. */
const UNSPACED_EDGE =
  /(?<=\w)(?=[\u0e00-\u0e7f\u3040-\ud7af])|(?<=[\u0e00-\u0e7f\u3040-\ud7af])(?=\w)/g;
/** The look behind keeps a long run of such characters from being tried at each of them. */
const FILE = String.raw`(?<![\w./-])[\w./-]+\.\w+:`;
const NAME = new RegExp(String.raw`(?:${FILE})?${WORD}(?:(?:\.|::|->|#)${WORD})*`, 'gu');
/** `parse_args`, `parseArgs`, `Model.save`, `sha256`: no word of prose is written like this. */
const LOOKS_LIKE_CODE = /[_$.:#>\d]|\p{Ll}\p{Lu}/u;
const SAYS_IT_IS_CODE = /^\s+(function|method|class|helper|type|interface|struct)\b/;

/** A plain word is a name only where the sentence treats it as code: "why does login fail". */
const ASKED_ABOUT =
  /\b((why|how|where|what) (does|is|did|doesn't|isn't)|fix|refactor|rename|debug|explain|optimi[sz]e|inline|rewrite|speed up|calls?|calling|callers of|tests? for|bug in|inside) $/i;
const BEHAVES =
  /^ (fails?|returns?|throws?|raises?|crash(es)?|hangs?|is (broken|(too |so )?slow))\b/;
const GOES_ON = /^ ([\p{L}-]+)/u;
const PREDICATES = /^(work|do|fail|break|slow|wrong|broken|called|used|defined|faster|take|need)/;
const CONTEXT_LENGTH = 24;

/** Words that stand before "function" or "class" without being its name. */
const GRAMMAR =
  wordSet(`a an and another any each every first helper its last my new no one or other
  our same some that the their this what which whole your`);

/** Words that prompts use for their own meaning, and that code often uses as names. */
const EVERYDAY_WORDS = wordSet(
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
 * then ordinary words that it treats as code, and that are the name of just one symbol outside the tests.
 */
export function symbolsNamedIn(graph: Graph, given: string, limit = 10): Node[] {
  const text = given.slice(0, MAX_CHARACTERS).replace(UNSPACED_EDGE, ' ');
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
    const source = all.filter(({ isTest }) => !isTest);
    const meant = source.length > 0 || !isSure ? source : all;
    return meant.length <= (isSure ? MAX_NAMESAKES : 1) ? meant : [];
  });
  return [...new Set(nodes)].slice(0, limit);
}

function readingOf(before: string, name: string, after: string): 'code' | 'either' | 'prose' {
  // The class that heads an error message is seldom where the fault is.
  if (/(Error|Exception|Warning)$/.test(name) && after.startsWith(':')) return 'prose';
  if (before.endsWith('`') || after.startsWith('(') || LOOKS_LIKE_CODE.test(name)) return 'code';
  const word = name.toLowerCase();
  if (GRAMMAR.has(word)) return 'prose';
  if (SAYS_IT_IS_CODE.test(after)) return 'code';
  if (word.length < 3 || EVERYDAY_WORDS.has(word)) return 'prose';
  // In "fix password resets" the word is only the start of a phrase.
  const next = GOES_ON.exec(after)?.[1];
  const endsPhrase = next === undefined || isStopWord(next) || PREDICATES.test(next);
  const isSubject = BEHAVES.test(after) && !/\b(an?|the|its|their|your|this|that) $/i.test(before);
  return isSubject || (ASKED_ABOUT.test(before) && endsPhrase) ? 'either' : 'prose';
}
