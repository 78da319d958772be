import { posix } from 'node:path';
import { symbolsCalled } from '../../code/graph/naming/lookup';
import { lastPartOf } from '../../code/graph/naming/symbol-names';
import type { Graph } from '../../code/graph/reading/graph';
import { mentionsIn } from '../../history/anchors/mentions';
import { wordsOf } from '../../search/words';
import { isGlob, pathsOverlap } from '../path-overlap';
import type { Target } from './targets';
import { claimOn } from './touched';

const PATH = /[\w@./[\]-]{1,200}\.\w+/g;
/** A word that no sentence would have: it holds `_`, `.` or `::`, or a capital after a small letter. */
const IDENTIFIER = /\b(?=\w{0,80}?(?:_|[a-z][A-Z]|\.\w|::\w))\w+(?:(?:\.|::)\w+)*/g;
const MAX_NAMES = 30;

/**
 * The targets that a prompt names: a symbol by the words of its name in their order, so that
 * "verify token" is `verifyToken`, and anything by a file that it covers.
 */
export function namedIn(text: string, targets: readonly Target[]): Target[] {
  const words = phraseOf(text);
  const paths = [...new Set(text.match(PATH))].slice(0, MAX_NAMES);
  const namesFile = (file: string): boolean =>
    paths.some((path) => pathsOverlap(file, posix.normalize(path)) || file.endsWith(`/${path}`));
  const namesWords = (name: string): boolean => /\S/.test(name) && words.includes(phraseOf(name));

  return targets.filter((target) => {
    if (target.kind === 'name') return namesWords(lastPartOf(target.name));
    if (target.kind === 'path') {
      const { name } = target;
      return namesFile(name) || (!isGlob(name) && namesWords(posix.parse(name).name));
    }
    return (
      namesFile(target.path) ||
      target.key
        .replace(/[(~].*/, '')
        .split('.')
        .some(namesWords)
    );
  });
}

/** The symbols that a prompt names as code does. A claim on their class or file covers them too. */
export function symbolsNamedIn(text: string, graph: Graph): Target[] {
  const names = new Set([...mentionsIn(text), ...(text.match(IDENTIFIER) ?? [])]);
  return [...names]
    .slice(0, MAX_NAMES)
    .flatMap((name) => symbolsCalled(graph, name).slice(0, MAX_NAMES).map(claimOn));
}

function phraseOf(text: string): string {
  return ` ${wordsOf(text).join(' ')} `;
}
