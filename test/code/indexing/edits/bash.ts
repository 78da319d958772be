import { FOLDERS, lines, oneOf, text, type EditableLanguage } from './language';

const func = oneOf('make', 'cook', 'heat');

export const bash: EditableLanguage = {
  paths: FOLDERS.flatMap((folder) => [`${folder}/a.sh`, `${folder}/b.sh`]),
  header: text`source "${oneOf('$(dirname "$0")', '$ROOT', 'lib')}/${oneOf('a', 'b', 'core/a')}.sh"`,
  declaration: text`${func}() {\n${lines(text`  ${func} now`)}\n}`,
  broken: oneOf('make() {', 'echo "', 'fi'),
  manifests: {},
  edgeKinds: ['imports', 'calls'],
};
