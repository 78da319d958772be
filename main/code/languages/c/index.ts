import { CONSTRUCTOR } from '../../extraction/declaration';
import { Protocol } from '../../extraction/expression';
import type { Language, SourceLanguage } from '../language';
import type { ResolutionRules } from '../rules';
import { GLOBALS, POINTEE, PRELUDE } from './builtins';
import { declarationVisitors } from './declarations';
import { withDefinitionsExpanded } from './defining-macros';
import { expressionVisitors } from './expressions';
import { GLOBAL_NAMESPACE, includeKeyOf, locateInclude } from './includes';
import { locateNamespace, namespaceVisitors } from './namespaces';
import { withoutPreprocessorNoise } from './prepare';
import { preprocessorVisitors } from './preprocessor';
import { recordVisitors } from './records';
import { typeVisitors } from './types';

const rules: ResolutionRules = {
  locate: locateInclude,
  submodule: locateNamespace,
  linksByInclusion: true,
  overloadsAreSymbols: true,
  copiesImplicitly: true,
  callMethod: 'operator()',
  protocols: {
    [Protocol.Indexed]: ['operator[]'],
    [Protocol.Iterated]: ['begin', 'operator*'],
    [POINTEE]: ['operator->'],
  },
  prelude: PRELUDE,
  globals: GLOBALS,
};

const shared = {
  family: 'c',
  testPaths: /(^|\/)(test|unittests?)\/|(^|\/)(test[_-][^/]*|[^/]*[_-](unit)?tests?)\.\w+$/i,
  constructorNames: [CONSTRUCTOR],
  prepare: (text) => withoutPreprocessorNoise(withDefinitionsExpanded(text)),
  visitors: {
    ...declarationVisitors,
    ...expressionVisitors,
    ...namespaceVisitors,
    ...preprocessorVisitors,
    ...recordVisitors,
    ...typeVisitors,
  },
  readFile(file) {
    file.module.package = GLOBAL_NAMESPACE;
    file.provides.push(includeKeyOf(file.path));
    file.visit(0);
  },
  rules,
} satisfies Partial<SourceLanguage>;

export const cLanguages: Language[] = [
  { ...shared, id: 'c', title: 'C', extensions: ['.c'], grammar: 'c' },
  {
    ...shared,
    id: 'cpp',
    title: 'C++',
    // A `.h` file may hold either language, and the grammar of C++ reads both.
    extensions:
      '.cc .cpp .cxx .c++ .h .hh .hpp .hxx .h++ .inl .ipp .tpp .cppm .ixx .ino .cu .cuh'.split(' '),
    grammar: 'cpp',
  },
];
