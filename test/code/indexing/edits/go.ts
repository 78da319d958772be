import fc from 'fast-check';
import { FOLDERS, lines, oneOf, text, type EditableLanguage } from './language';

const own = oneOf('Oven', 'Pot', 'Heater');
const type = fc.oneof(own, text`lib.${own}`);
const func = oneOf('Make', 'Cook');
const method = oneOf('Heat', 'Next');
const field = oneOf('part', 'part', 'Size');
const path = oneOf('x.io/m/lib', 'x.io/m/app', 'x.io/m/lib/core', 'x.io/core');

const value = fc.oneof(
  text`(${type}{})`,
  text`${func}()`,
  text`lib.${func}()`,
  oneOf('given', 'given.part', 'Shared'),
);
const statement = fc.oneof(
  text`${value}.${method}()`,
  text`${value}.${method}().${method}()`,
  text`local := ${value}; local.${method}()`,
  text`run(${func})`,
  text`${value}.${field} = ${type}{${field}: 1}`,
);
const body = text`{\n${lines(text`\t${statement}`)}\n}`;
const returns = fc.oneof(type, oneOf('', ''));

export const go: EditableLanguage = {
  paths: FOLDERS.flatMap((folder) => ['a', 'b', 'c_windows'].map((file) => `${folder}/${file}.go`)),
  header: fc.oneof(
    text`import ${oneOf('', 'lib', '.')} "${path}"`,
    text`package ${oneOf('lib', 'other', 'main')}\nimport lib "${path}"`,
  ),
  declaration: fc.oneof(
    { weight: 3, arbitrary: text`func ${func}(given ${type}) ${returns} ${body}` },
    { weight: 4, arbitrary: text`func (given *${own}) ${method}() ${returns} ${body}` },
    { weight: 3, arbitrary: text`type ${own} struct { ${returns}\n ${field} ${type} }` },
    { weight: 3, arbitrary: text`type ${own} interface { ${method}() ${returns}\n ${returns} }` },
    text`type ${own} ${oneOf('', '=')} ${type}`,
    text`var Shared = ${value}`,
    oneOf('// A remark.\n'),
  ),
  broken: oneOf('func Make(', 'type Oven struct {', 'import (', '  )'),
  manifests: {
    'go.mod': ['module x.io/m\n', 'module x.io/m\nreplace x.io/core => ./app\n', 'module ('],
    'lib/core/go.mod': ['module x.io/core\n', 'module x.io/m/lib\n'],
  },
};
