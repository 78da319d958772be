import fc from 'fast-check';
import { lines, oneOf, text, type EditableLanguage } from './language';

const type = oneOf('Oven', 'Pot');
const method = oneOf('heat', 'next');
const parameters = fc.oneof(text`with given: ${type}`, oneOf(''));
const value = fc.oneof(text`${type}()`, oneOf('self', 'super', 'given', 'part', 'make()'));
const body = lines(
  fc.oneof(text`    ${value}.${method}().${method}(with: ${value})`, text`    ${method}()`),
);
const members = lines(
  fc.oneof(
    text`  func ${method}(${parameters}) -> ${type} {\n${body}\n  }`,
    text`  var part: ${type}`,
  ),
);
const bases = oneOf('', ': Oven', ': Pot', ': Hot');

export const swift: EditableLanguage = {
  paths: ['app', 'lib/Sources/Core', 'lib/Sources/App'].flatMap((folder) => [
    `${folder}/a.swift`,
    `${folder}/b.swift`,
  ]),
  header: text`import ${oneOf('Core', 'App', 'Other')}`,
  declaration: fc.oneof(
    text`class ${type}${bases} {\n${members}\n}`,
    text`extension ${oneOf('Oven', 'Pot', 'Hot')}${bases} {\n${members}\n}`,
    text`protocol Hot { func ${method}(${parameters}) -> ${type} }`,
    text`${oneOf('', 'private ')}func make() -> ${type} {\n${body}\n}`,
  ),
  broken: oneOf('func make( {', 'class Oven {', '}'),
  manifests: {},
  edgeKinds: ['calls', 'extends', 'uses_type'],
};
