import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import { Flag, INCLUDES } from '../../extraction/declaration';
import { addValue, UNKNOWN, type Draft, type DraftDeclaration } from '../../extraction/drafts';
import type { FileReader, Visitors } from '../../extraction/file-reader';
import type { Scope } from '../../extraction/scope';
import { words } from '../language';
import { isHeader } from './includes';
import { ROOT_SPECIFIER } from './names';

const KEYWORDS = words(`
  if else for while do switch case return sizeof alignof typeof decltype defined void char short int
  long float double signed unsigned const volatile static struct union enum noexcept catch operator
  asm __asm__ __attribute__ __declspec __typeof__ _Pragma static_assert
`);

/** A string or comment, or else a name with what comes before and after it. */
const NAMES =
  /"(?:\\.|[^"\\])*"|\/\*[^]*?\*\/|\/\/.*|(\.|->|::|#|\b(?:void|int|bool)\s)?\s*\b([A-Za-z_]\w*)(\s*(?:\(|##))?/g;

export const preprocessorVisitors: Visitors = {
  preproc_include(file, node) {
    const specifier = file.fieldText(node, 'path');
    if (!/^["<]/.test(specifier)) return;
    const scope = fileScopeOf(file.scope);
    const includes = scope.own(INCLUDES) ?? file.declare('alias', INCLUDES, {}, scope);
    includes.flags = Flag.Unexported;
    addValue(includes, file.use('imports', ['module', specifier], node));
  },

  preproc_function_def(file, node) {
    const parameters = new Set(file.fieldText(node, 'parameters').match(/\w+/g));
    readMacro(file, node, 'function', parameters).values = [UNKNOWN];
  },

  preproc_def(file, node) {
    // Without a value it is a guard or a switch.
    if (file.fieldText(node, 'value').trim() === '') return;
    readMacro(file, node, 'variable', new Set()).values = [UNKNOWN];
    // Where this macro opens a namespace it is blanked out, so what follows it is global.
    for (const [, name = ''] of file
      .fieldText(node, 'value')
      .matchAll(/\bnamespace\s+(\w+)\s*\{/g)) {
      const scope = fileScopeOf(file.scope);
      if (!scope.own(name))
        file.declare('alias', name, {}, scope).values = [['module', ROOT_SPECIFIER]];
    }
  },
};

function readMacro(
  file: FileReader,
  node: SyntaxNode,
  kind: 'function' | 'variable',
  parameters: ReadonlySet<string>,
): DraftDeclaration {
  const name = file.fieldText(node, 'name');
  const exported = isHeader(file.path);
  const macro = file.declare(kind, name, {}, fileScopeOf(file.scope));
  macro.flags = Flag.Typed | (exported ? 0 : Flag.Unexported);
  const value = file.tree.child(node, 'value');
  const body = kind === 'function' ? value : NONE;
  const symbolKind = kind === 'function' ? 'function' : 'constant';
  file.defineSymbol(macro, { name, kind: symbolKind, node, body, exported });

  // The grammar leaves a macro's body as text, and only its expansion need be valid code.
  for (const match of file.tree.text(value).matchAll(NAMES)) {
    const [whole, before = '', used, after = ''] = match;
    if (!used || used === name || parameters.has(used) || KEYWORDS.has(used)) continue;
    const isMember = /^(\.|->|::)$/.test(before);
    if (after.endsWith('#') || (before && !isMember)) continue;
    const callee: Draft = isMember ? ['member', UNKNOWN, used] : file.lookUp(value, 'any', used);
    const line = file.lines.at(file.tree.start(value) + match.index + whole.length - 1);
    const from = macro.symbol ?? 0;
    if (after) file.uses.push(['calls', ['call', callee, ['spread', UNKNOWN]], from, line]);
    else if (!isMember) file.uses.push(['references', callee, from, line]);
  }
  return macro;
}

/** The preprocessor knows no blocks, types or namespaces. */
function fileScopeOf(scope: Scope): Scope {
  return scope.parent ? fileScopeOf(scope.parent) : scope;
}
