import fc from 'fast-check';
import { lines, oneOf, text, type EditableLanguage } from './language';

const type = oneOf('Oven', 'Pot');
const method = oneOf('heat', 'next');
const uri = oneOf("'a.dart'", "'b.dart'", "'package:shop/a.dart'", "'package:shop/core/a.dart'");
const body = lines(text`  ${fc.oneof(oneOf('given', 'cook()'), text`${type}()`)}.${method}();`);

export const dart: EditableLanguage = {
  paths: ['lib/a.dart', 'lib/b.dart', 'lib/core/a.dart', 'lib/core/b.dart'],
  header: fc.oneof(text`import ${uri};`, text`import ${uri} show ${type};`, text`export ${uri};`),
  declaration: fc.oneof(
    text`class ${type} ${fc.oneof(text`extends ${type}`, oneOf(''))} {\n${type} ${method}(${type} given) {\n${body}\n}\n}`,
    text`${type} cook(${type} given) {\n${body}\n}`,
    text`extension on ${type} { void ${method}() {} }`,
  ),
  broken: oneOf('class Oven {', 'import', '  )'),
  manifests: { 'pubspec.yaml': ['name: shop\n', 'name: other\n'] },
};
