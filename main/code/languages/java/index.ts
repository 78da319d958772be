import { jvmLanguage } from '../jvm';
import type { Language } from '../language';
import { definitionVisitors } from './definitions';
import { expressionVisitors } from './expressions';
import { statementVisitors } from './statements';
import { typeVisitors } from './types';

export const javaLanguages: Language[] = [
  {
    ...jvmLanguage,
    id: 'java',
    title: 'Java',
    extensions: ['.java'],
    checks: { arguments: true, names: true, types: true },
    triesFixedArityFirst: true,
    grammar: 'java',
    visitors: {
      ...definitionVisitors,
      ...expressionVisitors,
      ...statementVisitors,
      ...typeVisitors,
    },
  },
];
