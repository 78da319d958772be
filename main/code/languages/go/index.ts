import type { FileReader } from '../../extraction/file-reader';
import { OPTIONAL_SEMICOLONS } from '../layout';
import type { Language } from '../language';
import { GLOBALS, PRELUDE } from './builtins';
import { isBuiltWith, keysOfConstraints } from './constraints';
import { expressionVisitors } from './expressions';
import { functionVisitors } from './functions';
import { importVisitors, joinPackage } from './imports';
import { manifestLanguages } from './manifests';
import { expectedPackagePath, filesOfPackage, locatePackage, packageNamed } from './packages';
import { statementVisitors } from './statements';
import { typeDeclarationVisitors } from './type-declarations';
import { typeVisitors } from './types';

/** The grammar takes only a type after `new`. A pointer to a value is read as that value. */
const NEW_OF_VALUE =
  /(?<![.\w]|\) )new(?=\((?:["'`\d&!-]|(?!(?:func|struct|interface|map|chan)\b)[\w.]+\s*[({+*/%-]))/g;

export const goLanguages: Language[] = [
  {
    id: 'go',
    title: 'Go',
    family: 'go',
    extensions: ['.go'],
    testPaths: /_test\.go$/,
    constructorNames: [],
    needsReceiver: true,
    checks: { arguments: true, names: true, types: true },
    grammar: 'go',
    prepare: (text) => (/\bfunc new\(/.test(text) ? text : text.replace(NEW_OF_VALUE, '   ')),
    layout: OPTIONAL_SEMICOLONS,
    visitors: {
      ...expressionVisitors,
      ...functionVisitors,
      ...importVisitors,
      ...statementVisitors,
      ...typeDeclarationVisitors,
      ...typeVisitors,
    },
    readFile(file: FileReader): void {
      joinPackage(file);
      file.provides.push(...keysOfConstraints(file.path, file.tree.source));
      file.visit(0);
    },
    rules: {
      locate: locatePackage,
      expectedAt: expectedPackagePath,
      submodule: packageNamed,
      filesOf: filesOfPackage,
      isBuiltWith,
      isStructural: true,
      callsConvert: true,
      librariesAreClosed: true,
      prelude: PRELUDE,
      globals: GLOBALS,
    },
  },
  ...manifestLanguages,
];
