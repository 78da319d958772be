import { Flag, hasFlag } from '../extraction/declaration';
import type { FileFacts } from '../extraction/facts';
import { languageWithId } from '../languages';
import type { FileVersions } from './fates';

/** A type that values may no longer fit, or whose values may no longer fit an interface. */
export interface Reshaped {
  path: string;
  name: string;
}

/** Where types match by structure: interfaces that ask for more, and types that offer less. */
export function reshapedIn({ path, before, after }: FileVersions): Reshaped[] {
  const language = languageWithId(before?.language);
  const isStructural = language?.rules.isStructural;
  if (
    before === after ||
    !(isStructural || (language?.hasObjectLiterals && language.checks?.types))
  )
    return [];
  const [was, is] = [membersIn(before), membersIn(after)];
  const asked = [...is].filter(([id, { isAsked }]) => isAsked && !was.has(id));
  const lost = isStructural ? [...was].filter(([id]) => !is.has(id)) : [];
  const names = [...asked, ...lost].map(([, { owner }]) => owner);
  return [...new Set(names)].map((name) => ({ path, name }));
}

function membersIn(facts: FileFacts | undefined) {
  const { declarations = [], symbols = [] } = facts ?? {};
  const members = declarations.flatMap((each) => {
    const holder = declarations[each.owner ?? -1]?.kind;
    const [name, owner] = symbols[each.symbol ?? -1]?.qualifiedName.split('.').reverse() ?? [];
    if (
      !owner ||
      (holder !== 'interface' && holder !== 'extension') ||
      hasFlag(each, Flag.Optional)
    )
      return [];
    return {
      id: `${owner} ${name} ${each.parameters?.length}`,
      owner,
      isAsked: holder === 'interface',
    };
  });
  return new Map(members.map((member) => [member.id, member]));
}
