import fc from 'fast-check';
import { FOLDERS, lines, oneOf, text, type EditableLanguage } from './language';

const type = oneOf('Oven', 'Pot');
const func = oneOf('make', 'cook');
const method = oneOf('heat', 'next');
const field = oneOf('part', 'part', 'size', 'heat');
const name = fc.oneof(type, func, oneOf('shared'));
const from = oneOf(
  ...['./a', './a', './b', './b.js', '.', '../lib', '../lib/a', './core', '../a'],
  ...['@/a', '@/b', 'kit', 'kit/a'],
);
const exported = oneOf('export ', 'export ', 'export ', '');

const value = fc.oneof(
  text`new ${type}()`,
  text`${func}()`,
  text`all.${func}()`,
  text`new all.${type}()`,
  oneOf('given', 'shared', 'main()', 'this', 'this.part', 'super'),
);
const body = lines(
  fc.oneof(
    text`  ${value}.${method}();`,
    text`  ${value}.${method}().${method}(1);`,
    text`  const local = ${value}; local.${method}();`,
    text`  [].map(${func});`,
    text`  ${value}.${field} = ${func}({ ${field}: ${type}.size });`,
    text`  return ${value};`,
  ),
);
const signature = text`(${fc.oneof(text`given: ${type}`, oneOf('given', ''))})${fc.oneof(
  text`: ${type}`,
  oneOf(''),
)}`;
const member = fc.oneof(
  text`  ${method}${signature} {\n${body}\n  }`,
  text`  ${field}: ${type};`,
  text`  part = ${value};`,
  text`  constructor(private part: ${type}) {}`,
);
const heritage = fc.oneof(
  text` extends ${type}`,
  text` extends all.${type}`,
  text` implements ${type}`,
  oneOf(''),
);

const paths = (target: string) =>
  JSON.stringify({ compilerOptions: { paths: { '@/*': [target] } } });

export const typescript: EditableLanguage = {
  paths: FOLDERS.flatMap((folder) => ['a', 'b', 'index'].map((file) => `${folder}/${file}.ts`)),
  header: fc.oneof(
    text`import { ${name}, ${name} } from '${from}';`,
    text`import { Oven, Pot, make, cook, shared } from '${from}';`,
    text`import { ${type} as ${type} } from '${from}';`,
    text`import * as all from '${from}';`,
    text`import main from '${from}';`,
    text`export * from '${from}';`,
    text`export { ${name} } from '${from}';`,
    text`export { ${func} as ${func} } from '${from}';`,
    text`const { ${name} } = require('${from}');`,
  ),
  declaration: fc.oneof(
    { weight: 3, arbitrary: text`${exported}function ${func}${signature} {\n${body}\n}` },
    { weight: 3, arbitrary: text`${exported}class ${type}${heritage} {\n${lines(member)}\n}` },
    { weight: 3, arbitrary: text`function use${signature} {\n${body}\n}` },
    text`${exported}interface ${type} { ${method}${signature}; }`,
    text`${exported}type ${type} = ${type};`,
    text`${exported}enum ${type} { ${field} }`,
    text`${exported}const shared = ${value};`,
    text`export default ${name};`,
    oneOf('// A remark.\n'),
  ),
  broken: oneOf('export function make( {', 'class Oven extends {', 'import { Pot from', '}'),
  manifests: {
    'tsconfig.json': [
      paths('./lib/*'),
      paths('./app/*'),
      '{ "extends": "./tsconfig.base.json" }',
      '{',
    ],
    'tsconfig.base.json': [paths('./lib/core/*'), paths('./app/*')],
    'lib/package.json': [
      '{ "name": "kit", "main": "b.js" }',
      '{ "name": "kit", "exports": { ".": "./a.ts", "./*": "./core/*.ts" } }',
      '{ "name": "other" }',
    ],
    'app/package.json': ['{ "name": "kit" }', '{ "name": "app" }'],
  },
};
