import fc from 'fast-check';
import { FOLDERS, lines, oneOf, text, type EditableLanguage } from './language';

const type = oneOf('Oven', 'Pot');
const method = oneOf('heat', 'next');
const pack = oneOf('app', 'lib');

/** Statements that Java and Kotlin spell alike. */
const statement = fc.oneof(
  text`${oneOf('given', 'part', 'this', 'Oven')}.${method}(${oneOf('', '1', 'given')});`,
  text`given.${method}().${method}(part);`,
  text`${method}();`,
);
const body = lines(text`    ${statement}`);
const imports = fc.oneof(text`import ${pack}.${type};`, text`import ${pack}.*;`);

const javaMember = fc.oneof(
  text`  ${type} ${method}(${oneOf('', 'int n', 'Oven given', 'Pot given')}) {\n${body}\n  }`,
  text`  ${type} part;`,
);
const kotlinFunction = text`fun ${oneOf('', '', 'Oven.', 'Pot.')}${method}(given: ${type}): ${type} {\n${body}\n}`;
const kotlinMember = fc.oneof(kotlinFunction, text`  val part = ${type}()`);

const shared = {
  header: fc.oneof(text`package ${pack};`, imports, imports),
  broken: oneOf('class Oven {', 'import', '  )'),
  manifests: {},
};
const pathsEndingIn = (ending: string) =>
  FOLDERS.flatMap((folder) => ['A', 'B'].map((file) => `${folder}/${file}.${ending}`));

export const java: EditableLanguage = {
  ...shared,
  paths: pathsEndingIn('java'),
  declaration: text`class ${type} ${fc.oneof(text`extends ${type}`, oneOf(''))} {\n${lines(javaMember)}\n}`,
};

export const kotlin: EditableLanguage = {
  ...shared,
  paths: pathsEndingIn('kt'),
  declaration: fc.oneof(
    text`class ${type} ${fc.oneof(text`: ${type}()`, oneOf(''))} {\n${lines(kotlinMember)}\n}`,
    text`${oneOf('', 'private')} ${kotlinFunction}`,
    text`val part = ${type}()`,
  ),
};
