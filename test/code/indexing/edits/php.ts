import fc from 'fast-check';
import { FOLDERS, lines, oneOf, text, type EditableLanguage } from './language';

const type = oneOf('Oven', 'Pot');
const method = oneOf('heat', 'Next');
const space = oneOf('App', 'Lib');

const value = fc.oneof(text`(new ${type})`, oneOf('$given', '$this', '$this->part', 'make()'));
const statement = fc.oneof(
  text`${value}->${method}()->${method}();`,
  text`$this->part = ${value};`,
  text`return ${value};`,
  text`parent::${method}();`,
);
const signature = text`(${type} $given)${fc.oneof(text`: ${type}`, oneOf(''))} {\n${lines(statement)}\n}`;
const member = fc.oneof(
  text`function ${method}${signature}`,
  text`use ${type};`,
  oneOf('public $part;'),
);
const bases = fc.oneof(text`extends ${type}`, oneOf(''));

/** Any part may come first in a file, so each opens and closes its own tag. */
const tagged = (code: fc.Arbitrary<string>) => text`<?php ${code} ?>`;

export const php: EditableLanguage = {
  paths: FOLDERS.flatMap((folder) => ['a', 'b'].map((file) => `${folder}/${file}.php`)),
  header: tagged(
    fc.oneof(
      text`namespace ${space};`,
      text`use ${space}\\${type};`,
      text`use function ${space}\\make;`,
    ),
  ),
  declaration: tagged(
    fc.oneof(text`class ${type} ${bases} {\n${lines(member)}\n}`, text`function make${signature}`),
  ),
  broken: oneOf('<?php class Oven {', '<?php use'),
  manifests: {},
};
