import { Protocol } from '../../extraction/expression';
import type { FileReader } from '../../extraction/file-reader';
import type { Language } from '../language';
import { assignmentVisitors } from './assignments';
import { GLOBALS, PRELUDE } from './builtins';
import { controlFlowVisitors } from './control-flow';
import { definitionVisitors, docstringOf } from './definitions';
import { offerSettings } from './django';
import { expressionVisitors } from './expressions';
import { importVisitors, markPublicNames } from './imports';
import { layout } from './layout';
import { pyproject } from './manifests';
import { expectedModulePath, keysOfModule, locateModule, locateSubmodule } from './modules';
import { withoutLongComments } from './prepare';

export const pythonLanguages: Language[] = [
  {
    id: 'python',
    title: 'Python',
    family: 'python',
    extensions: ['.py', '.pyi', '.pyw', '.wsgi', '.ipynb'],
    fileNames: /^SCons(truct|cript)$/,
    interpreters: /^(python|pypy)[\d.]*$|^uv$/,
    // Deeper down, `test` is as often a library for testing as a folder of tests.
    testPaths: /^(test|testing)\/|(^|\/)(test_[^/]*|[^/]*_test|tests|conftest)\.py$/i,
    constructorNames: ['__init__'],
    needsReceiver: true,
    publicByDefault: true,
    checks: { arguments: true, keywords: true, names: true },
    grammar: 'python',
    prepare: withoutLongComments,
    layout,
    visitors: {
      ...assignmentVisitors,
      ...controlFlowVisitors,
      ...definitionVisitors,
      ...expressionVisitors,
      ...importVisitors,
    },
    readFile(file: FileReader): void {
      file.provides.push(...keysOfModule(file.path));
      file.symbols.document(0, docstringOf(file.tree, 0));
      file.visit(0);
      markPublicNames(file);
      offerSettings(file);
    },
    rules: {
      locate: locateModule,
      expectedAt: expectedModulePath,
      submodule: locateSubmodule,
      wildcardSkips: (name) => name.startsWith('_'),
      callMethod: '__call__',
      protocols: {
        [Protocol.Iterated]: ['__iter__', '__next__'],
        [Protocol.Indexed]: ['__getitem__'],
      },
      prelude: PRELUDE,
      globals: GLOBALS,
    },
  },
  pyproject,
];
