import type { SyntaxNode } from '../../../../native/syntax-tree';
import type { Draft } from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';
import { BASIC } from './builtins';

const NO_INTERFACE = /^(err|error|bool|string|byte|rune|any|u?int\d*|float\d+|_)$/;

/** Notes that a value must fit a type, unless that plainly takes no methods of the project's. */
export function convert(file: FileReader, site: SyntaxNode, value?: Draft, type?: Draft): void {
  if (!value || !type || isPlain(value) || isPlain(type)) return;
  file.conversions.push([value, type, file.symbol, file.lines.at(file.tree.start(site))]);
}

function isPlain(draft: Draft): boolean {
  if (draft === BASIC || draft.length === 1 || draft[0] === 'builtin') return true;
  if (draft[0] === 'instance' || draft[0] === 'generic') return isPlain(draft[1] as Draft);
  return draft[0] === 'reference' && NO_INTERFACE.test(draft[1].name);
}
