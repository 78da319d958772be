import type { Language, SourceLanguage } from '../language';
import type { ResolutionRules } from '../rules';
import { assignmentVisitors } from './assignments';
import { GLOBALS, PRELUDE } from './builtins';
import { classVisitors } from './classes';
import { controlFlowVisitors } from './control-flow';
import { exportVisitors, markExports } from './exports';
import { expressionVisitors } from './expressions';
import { functionVisitors } from './functions';
import { ASSIGNED_EXPORT, importVisitors } from './imports';
import { layout } from './layout';
import { manifestLanguages } from './manifests';
import { expectedModulePath, locateModule } from './modules';
import { objectVisitors, recordKeys } from './objects';
import { prepareTsx, prepareTypeScript } from './newer-syntax';
import { typeDeclarationVisitors } from './type-declarations';
import { typeVisitors } from './types';
import { variableVisitors } from './variables';

const rules: ResolutionRules = {
  locate: locateModule,
  expectedAt: expectedModulePath,
  wildcardSkips: (name) => name === 'default' || name === ASSIGNED_EXPORT,
  separatesTypes: true,
  prelude: PRELUDE,
  globals: GLOBALS,
};

/** JavaScript and TypeScript differ in their grammars alone; one set of visitors reads both. */
export const javascript: SourceLanguage = {
  id: 'javascript',
  title: 'JavaScript',
  family: 'javascript',
  extensions: ['.js', '.jsx', '.mjs', '.cjs'],
  interpreters: /^node(js)?$/,
  testPaths: /(^|\/)(test|specs?)\/|[._-](test|spec|cy)\.[cm]?[jt]sx?$|(^|\/)test\.[cm]?[jt]s$/i,
  constructorNames: ['constructor'],
  needsReceiver: true,
  hasObjectLiterals: true,
  checks: {},
  grammar: 'javascript',
  layout,
  visitors: {
    ...assignmentVisitors,
    ...classVisitors,
    ...controlFlowVisitors,
    ...exportVisitors,
    ...expressionVisitors,
    ...functionVisitors,
    ...importVisitors,
    ...objectVisitors,
    ...typeDeclarationVisitors,
    ...typeVisitors,
    ...variableVisitors,
  },
  readFile(file) {
    file.visit(0);
    recordKeys(file);
    markExports(file);
  },
  rules,
};

export const typescript: SourceLanguage = {
  ...javascript,
  id: 'typescript',
  title: 'TypeScript',
  extensions: ['.ts', '.mts', '.cts'],
  interpreters: /^(tsx|ts-node|deno|bun)$/,
  checks: { arguments: true, types: true },
  grammar: 'typescript',
  prepare: prepareTypeScript,
};

export const javascriptLanguages: Language[] = [
  javascript,
  typescript,
  {
    ...typescript,
    id: 'tsx',
    title: 'TSX',
    extensions: ['.tsx'],
    grammar: 'tsx',
    prepare: prepareTsx,
  },
  ...manifestLanguages,
];
