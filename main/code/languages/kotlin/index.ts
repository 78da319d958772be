import type { FileReader } from '../../extraction/file-reader';
import { jvmLanguage } from '../jvm';
import { OPTIONAL_SEMICOLONS } from '../layout';
import type { Language } from '../language';
import { callVisitors } from './calls';
import { classVisitors } from './classes';
import { controlFlowVisitors } from './control-flow';
import { definitionVisitors, declareFileClass } from './definitions';
import { expressionVisitors } from './expressions';
import { withPlainLayout } from './layout';
import { typeVisitors } from './types';

export const kotlinLanguages: Language[] = [
  {
    ...jvmLanguage,
    id: 'kotlin',
    title: 'Kotlin',
    extensions: ['.kt', '.kts'],
    grammar: 'kotlin',
    layout: OPTIONAL_SEMICOLONS,
    prepare: withPlainLayout,
    visitors: {
      ...callVisitors,
      ...classVisitors,
      ...controlFlowVisitors,
      ...definitionVisitors,
      ...expressionVisitors,
      ...typeVisitors,
    },
    readFile(file: FileReader): void {
      file.keepsAllValues = true;
      jvmLanguage.readFile(file);
      declareFileClass(file);
    },
  },
];
