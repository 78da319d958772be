import fc from 'fast-check';
import { FOLDERS, lines, oneOf, text, type EditableLanguage } from './language';

const type = oneOf('Oven', 'Pot', 'Home::Oven');
const method = oneOf('heat', 'cook');
const value = fc.oneof(text`${type}.new`, type, oneOf('self', '@part', 'make', 'SHARED'));
const body = lines(
  fc.oneof(
    text`    ${value}.${method}.${method}`,
    text`    @part = ${value}`,
    text`    ${method}`,
    oneOf('    super'),
  ),
);
const member = fc.oneof(
  { weight: 3, arbitrary: text`  def ${oneOf('', 'self.')}${method}\n${body}\n  end` },
  text`  ${oneOf('include', 'extend', 'prepend')} ${type}`,
);
const opening = fc.oneof(
  text`class ${type}${oneOf('', ' < Oven', ' < Pot')}\n${lines(member)}\nend`,
  text`module ${type}\n${lines(member)}\nend`,
);

export const ruby: EditableLanguage = {
  paths: FOLDERS.flatMap((folder) => [`${folder}/a.rb`, `${folder}/b.rb`]),
  header: text`${oneOf('require', 'require_relative')} '${oneOf('a', 'b', 'core/a')}'`,
  declaration: fc.oneof(
    { weight: 4, arbitrary: opening },
    text`module Home\n${opening}\nend`,
    text`def make\n${body}\nend`,
    text`SHARED = ${value}`,
  ),
  broken: oneOf('def make(', 'class Oven <', 'end'),
  manifests: {},
  edgeKinds: ['imports', 'calls', 'extends'],
};
