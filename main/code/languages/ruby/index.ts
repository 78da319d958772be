import { Protocol } from '../../extraction/expression';
import type { FileReader } from '../../extraction/file-reader';
import { OPTIONAL_SEMICOLONS } from '../layout';
import { words, type Language } from '../language';
import { GLOBALS, PRELUDE } from './builtins';
import { callVisitors } from './calls';
import { constantVisitors, locateNamespace, TOP_LEVEL } from './constants';
import { expressionVisitors } from './expressions';
import { methodVisitors } from './methods';
import { fileKeyOf, locateRequired } from './requires';
import { variableVisitors } from './variables';

export const rubyLanguages: Language[] = [
  {
    id: 'ruby',
    title: 'Ruby',
    family: 'ruby',
    extensions: ['.rb', '.rake', '.ru', '.gemspec', '.podspec', '.jbuilder', '.thor'],
    fileNames: /^(Rake|Gem|Guard|Cap|Vagrant|Pod|Brew|Fast|Danger)file$/,
    interpreters: /^j?ruby[\d.]*$/,
    testPaths: /(^|\/)(spec|test)\/|_(spec|test)\.rb$/,
    constructorNames: ['initialize'],
    publicByDefault: true,
    grammar: 'ruby',
    layout: {
      ...OPTIONAL_SEMICOLONS,
      wrappers: words('parenthesized_statements argument_list method_parameters'),
      strings: words('string'),
      quoteMatters: /#[{@$]|\\[^'"]/,
    },
    visitors: {
      ...callVisitors,
      ...constantVisitors,
      ...expressionVisitors,
      ...methodVisitors,
      ...variableVisitors,
    },
    readFile(file: FileReader): void {
      file.module.package = TOP_LEVEL;
      file.provides.push(fileKeyOf(file.path));
      file.inScope('function', () => file.visit(0));
    },
    rules: {
      locate: (specifier, from, project) =>
        specifier.startsWith(TOP_LEVEL)
          ? { package: specifier }
          : locateRequired(specifier, from, project),
      submodule: locateNamespace,
      namesAreUnique: true,
      separatesStatics: true,
      callMethod: 'call',
      protocols: { [Protocol.Indexed]: ['[]'] },
      prelude: PRELUDE,
      globals: GLOBALS,
    },
  },
];
