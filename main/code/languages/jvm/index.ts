import { CONSTRUCTOR } from '../../extraction/declaration';
import { Protocol } from '../../extraction/expression';
import type { SourceLanguage } from '../language';
import { GLOBALS, PRELUDE } from './builtins';
import { packages } from './imports';

/** What Java and Kotlin share. With one prelude, a list from either is a list to both. */
export const jvmLanguage = {
  family: 'jvm',
  testPaths: /(^|\/)src\/(test|it|testFixtures|\w+Test)\/|(^|\/)test\/.*Test\.\w+$|^test\//,
  constructorNames: [CONSTRUCTOR],
  readFile(file) {
    packages.join(file, file.module, []);
    file.visit(0);
  },
  rules: {
    locate: packages.locate,
    submodule: packages.submodule,
    overloadsAreSymbols: true,
    namesAreUnique: true,
    mixesBases: true,
    rootType: 'Object',
    protocols: { [Protocol.Iterated]: ['iterator', 'next'], [Protocol.Indexed]: ['get'] },
    prelude: PRELUDE,
    globals: GLOBALS,
  },
} satisfies Partial<SourceLanguage>;
