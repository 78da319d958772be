import fc from 'fast-check';
import { FOLDERS, lines, oneOf, text, type EditableLanguage } from './language';

const type = oneOf('Oven', 'Pot');
const func = oneOf('make', 'cook');
const method = oneOf('heat', 'next');
const field = oneOf('part', 'size', 'heat');
const name = fc.oneof(type, func, oneOf('shared'));
const absolute = oneOf('lib', 'lib.a', 'lib.b', 'app.a', 'lib.core', 'lib.core.a', 'core.a', 'a');
const from = fc.oneof(absolute, oneOf('.a', '.b', '.', '..a', '.core'));

const value = fc.oneof(
  text`${type}()`,
  text`${func}()`,
  text`mod.${func}()`,
  text`${absolute}.${type}()`,
  oneOf('given', 'shared', 'self', 'self.part', 'super()'),
);
const statement = fc.oneof(
  text`${value}.${method}()`,
  text`${value}.${method}().${method}(1)`,
  text`local = ${value}; local.${method}()`,
  text`self.part = ${value}`,
  text`${value}.${field} = ${value}.${field}`,
  text`${type}(${field}=settings.LIMIT)`,
  text`map(${func}, [])`,
  text`return ${value}`,
);
const given = fc.oneof(text`given: ${type}`, text`given: "${type}"`, oneOf('given', ''));
const returns = fc.oneof(text` -> ${type}`, oneOf(''));
const member = fc.oneof(
  text`    def ${method}(self, ${given})${returns}:\n${lines(text`        ${statement}`)}`,
  text`    def __init__(self):\n        self.part = ${value}`,
  text`    ${field}: ${type}`,
  text`    @property\n    def ${field}(self): return ${value}`,
);
const bases = fc.oneof(text`(${type})`, text`(mod.${type}, ${type})`, oneOf(''));
const body = lines(text`    ${statement}`);

export const python: EditableLanguage = {
  paths: FOLDERS.flatMap((folder) =>
    ['a', 'b', 'settings', '__init__'].map((file) => `${folder}/${file}.py`),
  ),
  header: fc.oneof(
    text`from ${from} import ${name}, ${name}`,
    text`from ${from} import Oven, Pot, make, cook, shared`,
    text`from ${from} import ${type} as ${type}`,
    text`from ${from} import *`,
    text`from ${from} import ${oneOf('a', 'b', 'core')} as mod`,
    text`import ${absolute}`,
    oneOf('from django.conf import settings'),
    text`import ${absolute} as mod`,
  ),
  declaration: fc.oneof(
    { weight: 3, arbitrary: text`def ${func}(${given})${returns}:\n${body}` },
    { weight: 3, arbitrary: text`class ${type}${bases}:\n${lines(member)}` },
    { weight: 3, arbitrary: text`def use(${given}):\n${body}` },
    text`@${func}\ndef wrapped(): pass`,
    text`shared = ${value}`,
    oneOf('LIMIT = 1'),
    text`${type} = ${type}`,
    text`__all__ = ["${name}"]`,
    oneOf('# A remark.\n'),
  ),
  broken: oneOf('def make(:', 'class Oven(', 'from import', '  )'),
  manifests: {},
};
