import type { FileReader } from '../../extraction/file-reader';
import type { Language } from '../language';
import { DEREFERENCED, GLOBALS, PRELUDE } from './builtins';
import { controlFlowVisitors } from './control-flow';
import { expressionVisitors } from './expressions';
import { functionVisitors } from './functions';
import { foreignMethodKey, implementationVisitors } from './implementations';
import { importVisitors, readItems } from './imports';
import { withItemsOutsideMacros } from './item-macros';
import { macroVisitors } from './macros';
import { manifestLanguages } from './manifests';
import { locateModule, locateSubmodule } from './modules';
import { typeDeclarationVisitors } from './type-declarations';
import { typeVisitors } from './types';

export const rustLanguages: Language[] = [
  {
    id: 'rust',
    title: 'Rust',
    family: 'rust',
    extensions: ['.rs'],
    testPaths: /(^|\/)(benches\/|(tests?|[^/]*_tests?)\.rs$)/,
    constructorNames: [],
    needsReceiver: true,
    grammar: 'rust',
    prepare: withItemsOutsideMacros,
    visitors: {
      ...controlFlowVisitors,
      ...expressionVisitors,
      ...functionVisitors,
      ...implementationVisitors,
      ...importVisitors,
      ...macroVisitors,
      ...typeDeclarationVisitors,
      ...typeVisitors,
    },
    readFile(file: FileReader): void {
      const doc = /^(\s*\/\/[^!].*\n)*((?:\s*\/\/!.*)+)/.exec(file.tree.source.slice(0, 5000))?.[2];
      file.symbols.document(0, doc?.replace(/^[ \t]*\/\/!/gm, '') ?? '');
      readItems(file, 0);
    },
    rules: {
      locate: locateModule,
      submodule: locateSubmodule,
      extensionsConform: true,
      hasOneTarget: true,
      forwardsTo: DEREFERENCED,
      addsToLibraries: (name, project) => project.hasKey(foreignMethodKey(name)),
      prelude: PRELUDE,
      globals: GLOBALS,
    },
  },
  ...manifestLanguages,
];
