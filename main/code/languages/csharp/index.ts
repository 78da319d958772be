import { CONSTRUCTOR } from '../../extraction/declaration';
import type { Language } from '../language';
import { PRELUDE } from './builtins';
import { definitionVisitors } from './definitions';
import { expressionVisitors } from './expressions';
import { memberVisitors } from './members';
import { locate, namespaces, namespaceVisitors, projectKey, readUnit } from './namespaces';
import { withFirstBranches } from './preprocessor';
import { statementVisitors } from './statements';

export const csharpLanguages: Language[] = [
  {
    id: 'csharp',
    title: 'C#',
    family: 'dotnet',
    extensions: ['.cs'],
    testPaths: /^test\/|(^|\/)[^/]*(\.|Unit|Integration)(Tests?|Specs)\/|Tests\.cs$/,
    constructorNames: [CONSTRUCTOR],
    grammar: 'csharp',
    prepare: withFirstBranches,
    visitors: {
      ...definitionVisitors,
      ...expressionVisitors,
      ...memberVisitors,
      ...namespaceVisitors,
      ...statementVisitors,
    },
    readFile: readUnit,
    rules: {
      locate,
      submodule: namespaces.submodule,
      overloadsAreSymbols: true,
      keepsTypeArguments: true,
      namesAreUnique: true,
      mixesBases: true,
      rootType: 'Object',
      prelude: PRELUDE,
      globals: new Set(),
    },
  },
  {
    id: 'csproj',
    family: 'dotnet',
    isManifest: true,
    paths: /\.csproj$/i,
    read: (_text, path) => ({ manifest: {}, provides: [projectKey(path)] }),
  },
];
