/** Names that files find in each other without an import: fixtures, events, global components. */
import { SHARED } from './declaration';
import { addMember, draftDeclaration, type Draft, type DraftDeclaration } from './drafts';
import type { FileReader } from './file-reader';

/** All that any file offers under this key, as the members of a package. */
export function shared(key: string): Draft {
  return ['module', SHARED + key];
}

export function offer(file: FileReader, key: string, name: string, value: Draft): DraftDeclaration {
  let offers = containers.get(file)?.get(key);
  if (!offers) {
    offers = draftDeclaration('namespace');
    offers.package = SHARED + key;
    file.roots.push(offers);
    containers.set(
      file,
      (containers.get(file) ?? new Map<string, DraftDeclaration>()).set(key, offers),
    );
  }
  const alias = addMember(offers, draftDeclaration('alias', name));
  alias.values = [value];
  return alias;
}

const containers = new WeakMap<FileReader, Map<string, DraftDeclaration>>();

/** `subject` is the emitter, or for a message that is known by its type, a value of that type. */
export function listen(
  file: FileReader,
  channel: string,
  name: string,
  handler: Draft,
  subject?: Draft,
): void {
  offer(file, channel, name, handler).receives = subject && [subject];
}

export function lastNameIn(type: Draft): string | undefined {
  if (type[0] === 'reference') return type[1].name;
  if (type[0] === 'member' || type[0] === 'optional') return type[2];
  return Array.isArray(type[1]) ? lastNameIn(type[1] as Draft) : undefined;
}
