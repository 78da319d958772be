import fc from 'fast-check';
import { FOLDERS, lines, oneOf, text, type EditableLanguage } from './language';

const type = oneOf('Oven', 'Pot', 'home::Oven');
const name = oneOf('Oven', 'Pot');
const func = oneOf('make', 'cook');
const method = oneOf('heat', 'next');
const parameters = fc.oneof(text`${type}* given`, oneOf('', 'int given'));
const body = lines(
  fc.oneof(
    text`  ${func}()->${method}();`,
    text`  given->${method}()->${method}(1);`,
    text`  ${type} local; local.${method}();`,
    text`  home::${func}(1); ${method}();`,
  ),
);
const member = fc.oneof(
  text`  ${type}* ${method}(${parameters});`,
  text`  void ${method}() {\n${body}\n}`,
);
const definition = fc.oneof(
  text`struct ${name}${oneOf('', ' : Oven', ' : Pot')} {\n${lines(member)}\n};`,
  text`${oneOf('', 'static ')}${type}* ${func}(${parameters}) {\n${body}\n}`,
  text`${type}* ${type}::${method}(${parameters}) {\n${body}\n}`,
  text`${type}* ${func}(${parameters});`,
);

export const cpp: EditableLanguage = {
  paths: FOLDERS.flatMap((folder) => ['a.h', 'b.h', 'a.cc'].map((file) => `${folder}/${file}`)),
  header: fc.oneof(
    {
      weight: 4,
      arbitrary: text`#include "${oneOf('', 'lib/', 'core/', '../')}${oneOf('a.h', 'b.h')}"`,
    },
    oneOf('using namespace home;', 'using home::Oven;'),
  ),
  declaration: fc.oneof(
    { weight: 6, arbitrary: definition },
    { weight: 2, arbitrary: text`namespace home {\n${definition}\n}` },
    text`#define ${func}() ${func}(1)`,
    text`typedef ${type} ${name};`,
  ),
  broken: oneOf('void make( {', 'struct Oven {', '#if A', '}'),
  manifests: {},
};
