import { CONSTRUCTOR } from '../../extraction/declaration';
import type { FileReader } from '../../extraction/file-reader';
import { OPTIONAL_SEMICOLONS } from '../layout';
import type { Language } from '../language';
import { GLOBALS, PRELUDE } from './builtins';
import { callVisitors } from './calls';
import { declarationVisitors } from './declarations';
import { expressionVisitors } from './expressions';
import { functionVisitors } from './functions';
import { joinModule, locateModule, moduleVisitors } from './modules';
import { withoutNewerSyntax } from './prepare';
import { statementVisitors } from './statements';
import { typeVisitors } from './types';
import { variableVisitors } from './variables';

export const swiftLanguages: Language[] = [
  {
    id: 'swift',
    title: 'Swift',
    family: 'swift',
    extensions: ['.swift'],
    testPaths: /Tests\/|Tests?\.swift$/,
    constructorNames: [CONSTRUCTOR, 'init'],
    grammar: 'swift',
    layout: OPTIONAL_SEMICOLONS,
    prepare: withoutNewerSyntax,
    visitors: {
      ...callVisitors,
      ...declarationVisitors,
      ...expressionVisitors,
      ...functionVisitors,
      ...moduleVisitors,
      ...statementVisitors,
      ...typeVisitors,
      ...variableVisitors,
    },
    readFile(file: FileReader): void {
      joinModule(file);
      file.visit(0);
    },
    rules: {
      locate: locateModule,
      overloadsAreSymbols: true,
      labelsArguments: true,
      extensionsConform: true,
      mixesBases: true,
      callMethod: 'callAsFunction',
      prelude: PRELUDE,
      globals: GLOBALS,
    },
  },
];
