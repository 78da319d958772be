import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import type { Draft } from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import { OPTIONAL_SEMICOLONS } from '../layout';
import { words, type Language } from '../language';
import { locateSourced, noteFolderVariable, scriptKeyOf, specifierOf } from './sourcing';

/** The shell's own commands, and the usual programs. */
const COMMANDS = words(`
  : [ alias bg break builtin caller cd command compgen complete continue echo eval exec exit false
  getopts hash kill let mapfile popd printf pushd pwd read readarray return set shift shopt test trap
  true type ulimit umask wait
  awk basename cat chmod cp curl cut date dirname find git grep head ln ls mkdir mktemp mv readlink
  realpath rm sed sleep sort tail tee touch tr uname wc xargs
`);

/** Commands that run a function which is named by one of their arguments. */
const RUNNERS = words('trap complete time coproc run');
const PLAIN_NAME = /^[\w:.@+-]+$/;

const visitors: Visitors = {
  function_definition(file, node) {
    const name = file.fieldText(node, 'name');
    const body = file.tree.child(node, 'body');
    // Wherever it is defined, a function is global.
    const declaration = file.declare('function', name);
    file.defineSymbol(declaration, { name, kind: 'function', node, body, exported: true });
    file.inSymbol(declaration, () => file.visit(body));
  },

  variable_assignment(file, node) {
    noteFolderVariable(file, file.fieldText(node, 'name'), file.fieldText(node, 'value'));
    file.visitChildren(node);
  },

  command(file, node) {
    const { tree } = file;
    const site = tree.child(node, 'name');
    const name = unquoted(file, site);
    const args = tree.children(node, 'argument');
    if (name === 'source' || name === '.') readSource(file, args[0] ?? NONE);
    else if (PLAIN_NAME.test(name)) file.call(file.lookUp(site, 'any', name), [], site);

    for (const argument of RUNNERS.has(name) ? args : []) {
      const [first = ''] = unquoted(file, argument).split(/[\s;]/);
      if (PLAIN_NAME.test(first))
        file.use('references', file.lookUp(argument, 'any', first), argument);
    }
    file.visitChildren(node);
  },
};

export const bashLanguages: Language[] = [
  {
    id: 'bash',
    title: 'Bash',
    family: 'bash',
    extensions: ['.sh', '.bash', '.ksh'],
    interpreters: /^(ba|da|k|a)?sh$/,
    testPaths: /(^|\/)test\/|(^|\/)(test[_-][^/]*|[^/]*[_.-]test)\.(ba)?sh$/,
    constructorNames: [],
    publicByDefault: true,
    grammar: 'bash',
    layout: OPTIONAL_SEMICOLONS,
    visitors,
    readFile(file: FileReader): void {
      file.provides.push(scriptKeyOf(file.path));
      file.visit(0);
    },
    rules: { locate: locateSourced, prelude: '', globals: COMMANDS },
  },
];

function readSource(file: FileReader, argument: SyntaxNode): void {
  const specifier = specifierOf(file, file.tree.text(argument));
  if (specifier === undefined) return;
  const script: Draft = file.use('imports', ['module', specifier], argument);
  // What is sourced later replaces what was sourced before.
  file.module.opens = file.module.spreads = [script, ...(file.module.opens ?? [])];
}

function unquoted(file: FileReader, node: SyntaxNode): string {
  return file.tree.text(node).replace(/^(['"])([^]*)\1$/, '$2');
}
