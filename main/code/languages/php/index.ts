import { Protocol } from '../../extraction/expression';
import type { FileReader } from '../../extraction/file-reader';
import { PLAIN_LAYOUT } from '../layout';
import { words, type Language } from '../language';
import { callVisitors } from './calls';
import { classVisitors } from './classes';
import { expressionVisitors } from './expressions';
import { functionVisitors } from './functions';
import { locate, namespaces, namespaceVisitors } from './namespaces';
import { statementVisitors } from './statements';

export const phpLanguages: Language[] = [
  {
    id: 'php',
    title: 'PHP',
    family: 'php',
    extensions: ['.php', '.phtml'],
    interpreters: /^php[\d.]*$/,
    testPaths: /^(test|spec)\/|(Test|Cest)\.php$/,
    constructorNames: ['__construct'],
    needsReceiver: true,
    grammar: 'php',
    layout: {
      ...PLAIN_LAYOUT,
      strings: words('string encapsed_string'),
      quoteMatters: /\$|\\[^'"]/,
    },
    visitors: {
      ...callVisitors,
      ...classVisitors,
      ...expressionVisitors,
      ...functionVisitors,
      ...namespaceVisitors,
      ...statementVisitors,
    },
    readFile(file: FileReader): void {
      namespaces.join(file, file.module, []);
      // Variables outside functions are taken to be the file's own.
      file.inScope('function', () => file.visit(0));
    },
    rules: {
      locate,
      namesAreUnique: true,
      callMethod: '__invoke',
      protocols: { [Protocol.Indexed]: ['offsetget'] },
      prelude: 'Array<V> { [iterated]: V; [indexed]: V }',
      globals: new Set(),
    },
  },
];
