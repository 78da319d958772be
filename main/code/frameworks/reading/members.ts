/** Members that a framework adds to the project's own types and functions. */
import { Flag } from '../../extraction/declaration';
import {
  addMember,
  draftDeclaration,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../extraction/drafts';

/**
 * A name under which a framework runs `target`. Using it is using the target's symbol, but the
 * framework stands between, so its arguments are not those of the target.
 */
export function addStandIn(
  owner: DraftDeclaration,
  name: string,
  target: DraftDeclaration,
  flags = 0,
): DraftDeclaration {
  const standIn = addMember(owner, draftDeclaration('variable', name, flags));
  standIn.symbol = target.symbol;
  standIn.values = [UNKNOWN];
  return standIn;
}

/** A function that a framework makes. What it takes is not known, so no call can misfit it. */
export function functionGiving(result: Draft, name = '', flags = 0): DraftDeclaration {
  return Object.assign(draftDeclaration('function', name, flags | Flag.Rewritten), {
    values: [result],
  });
}

export function methodsOf({ members = [] }: DraftDeclaration): DraftDeclaration[] {
  return members.filter(({ kind, symbol }) => kind === 'function' && symbol !== undefined);
}

/** `line_item` and `line-item` as `LineItem`. */
export function pascalCase(name: string): string {
  return name.replace(/(?:^|[_-])(\w)/g, (_, letter: string) => letter.toUpperCase());
}
