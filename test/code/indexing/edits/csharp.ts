import fc from 'fast-check';
import { FOLDERS, lines, oneOf, text, type EditableLanguage } from './language';

const type = oneOf('Oven', 'Pot');
const method = oneOf('Heat', 'Next');
const space = oneOf('App', 'Lib', 'Lib.Core');

const value = fc.oneof(text`new ${type}()`, oneOf('given', 'Part', 'this', 'base'));
const statement = fc.oneof(
  text`${value}.${method}(${oneOf('', 'given')}).${method}();`,
  text`${method}();`,
);
const body = lines(text`    ${statement}`);
const member = fc.oneof(
  text`  ${type} ${method}(${oneOf('', 'Oven given', 'Pot given', 'this Oven given')}) {\n${body}\n  }`,
  text`  ${type} Part { get; }`,
);
const bases = fc.oneof(text`: ${type}`, oneOf(''));
const declaration = text`${oneOf('', 'partial')} class ${type} ${bases} {\n${lines(member)}\n}`;

export const csharp: EditableLanguage = {
  paths: FOLDERS.flatMap((folder) => ['A', 'B'].map((file) => `${folder}/${file}.cs`)),
  header: fc.oneof(
    text`${oneOf('', 'global')} using ${space};`,
    text`${oneOf('', 'global')} using static ${space}.${type};`,
    text`using ${type} = ${space}.${type};`,
    text`namespace ${space};`,
  ),
  declaration: fc.oneof(declaration, text`namespace ${space} {\n${declaration}\n}`),
  broken: oneOf('class Oven {', 'using', '#if DEBUG'),
  manifests: { 'lib/lib.csproj': ['<Project />'] },
};
