import { jvmLanguage } from '../jvm';
import type { Language } from '../language';
import { callVisitors } from './calls';
import { classVisitors } from './classes';
import { controlFlowVisitors } from './control-flow';
import { definitionVisitors, declareFileClass } from './definitions';
import { expressionVisitors } from './expressions';
import { typeVisitors } from './types';

export const kotlinLanguages: Language[] = [
  {
    ...jvmLanguage,
    id: 'kotlin',
    title: 'Kotlin',
    extensions: ['.kt', '.kts'],
    grammar: 'kotlin',
    // The grammar wants a line break or a semicolon after the last member of a class.
    prepare: (text) => text.replace(/^(.*\b(?:class|object|interface)\b[^"\n]*\{[^"\n]*\b(?:fun|val|var)\b.*[^\s;]) \}(\r?)$/gm, '$1;}$2'),
    visitors: {
      ...callVisitors,
      ...classVisitors,
      ...controlFlowVisitors,
      ...definitionVisitors,
      ...expressionVisitors,
      ...typeVisitors,
    },
    readFile(file) {
      jvmLanguage.readFile(file);
      declareFileClass(file);
    },
  },
];
