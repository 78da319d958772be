import { posix } from 'node:path';
import { lastPartOf } from '../../code';
import { wordsOf } from '../../search';
import { isGlob, pathsOverlap } from './path-overlap';
import { bareKey, type Target } from './targets';

const PATH = /[\w@./[\]-]{1,200}\.\w+/g;
const MAX_PATHS = 30;

/**
 * The targets that a prompt names: a symbol by the words of its name in their order, so that
 * "verify token" is `verifyToken`, and anything by a file that it covers.
 */
export function namedIn(text: string, targets: readonly Target[]): Target[] {
  const words = phraseOf(text);
  const paths = [...new Set(text.match(PATH))].slice(0, MAX_PATHS);
  const namesFile = (file: string): boolean =>
    paths.some((path) => pathsOverlap(file, posix.normalize(path)) || file.endsWith(`/${path}`));
  const namesWords = (name: string): boolean => /\S/.test(name) && words.includes(phraseOf(name));

  return targets.filter((target) => {
    if (target.kind === 'name') return namesWords(lastPartOf(target.name));
    if (target.kind === 'path') {
      const { name } = target;
      return namesFile(name) || (!isGlob(name) && namesWords(posix.parse(name).name));
    }
    return namesFile(target.path) || bareKey(target).split('.').some(namesWords);
  });
}

function phraseOf(text: string): string {
  return ` ${wordsOf(text).join(' ')} `;
}
