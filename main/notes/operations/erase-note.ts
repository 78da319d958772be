import { randomUUID } from 'node:crypto';
import type { History } from '../../history';
import {
  eraseFiles,
  eraseRows,
  withoutNote,
  type ErasedDocument,
  type ErasedLesson,
} from '../erasing';
import type { BrainServices } from '../services';
import type { Brain } from '../sources/brain/brain';
import { BRAIN_LAYOUT } from '../sources/brain/store/attached';
import type { Document } from '../sources/brain/store/document';

export type ErasingServices = BrainServices & { history: History };

interface Erased {
  /** What the log may call it. */
  alias: string;
  /** Backups that could not be rewritten. */
  not_erased_in: string[];
}

/** Erases a document's files, words and name. `given` is its path, or that of an archived copy. */
export async function eraseDocument(
  services: ErasingServices,
  brain: Brain,
  document: Document,
  given: string,
): Promise<Erased> {
  const erased = await eraseHere(services, brain, document, given);
  const not_erased_in = await services.history.forgetting.eraseTracesOf(erased);
  return { alias: `${erased.alias}.md`, not_erased_in };
}

/** The same, but not yet in the backups. */
export async function eraseHere(
  { userDb, events }: ErasingServices,
  brain: Brain,
  document: Document,
  given: string,
): Promise<ErasedDocument> {
  const { id, path } = document;
  const copies = brain.archived(given);
  for (const copy of copies) brain.erase(copy.path);
  if (brain.get(given)?.path === path) brain.erase(path);
  // The id of one archived copy leaves the other memories of that name alone.
  const hasNamesake = brain.get(path)?.path === path || brain.archived(path).length > 0;
  const erased: ErasedDocument = {
    kind: 'memory',
    brain: brain.id,
    repoId: brain.repoId,
    id,
    path,
    textHashes: [document, ...copies.map((copy) => copy.document)].map((each) => each.textHash),
    onlyCopy: hasNamesake ? given : undefined,
    alias: `${path.split('/')[0]}/${newAlias()}`,
  };

  for (const root of brain.folders.roots) eraseFiles(root, erased, BRAIN_LAYOUT);
  await brain.caughtUp();
  brain.index.scrub();
  const items = userDb.transaction(() => eraseRows(userDb, erased))();
  for (const item of items)
    events.emit('inbox_changed', { change: 'withdrawn', title: '', ...item });
  events.emit('notes_erased', { repo_id: brain.repoId });
  return erased;
}

/** Gives the backups that could not be rewritten. */
export function eraseLesson(
  { home, userDb, events, history, lessons }: ErasingServices,
  id: string,
): Promise<string[]> {
  const experience = lessons.store.require(id);
  lessons.remove([experience]);
  const textsOf = (each: typeof experience): string[] => [each.description, ...each.lessons];
  const others = new Set([...lessons.store.all(), ...lessons.archive.all()].flatMap(textsOf));
  const repoId = experience.repo_id ?? undefined;
  const texts = textsOf(experience).filter((text) => !others.has(text));
  const erased: ErasedLesson = { kind: 'lesson', id, repoId, texts, alias: newAlias() };
  const rewrite = withoutNote(erased);
  rewrite.files(home.root);
  userDb.transaction(() => rewrite.database(userDb))();
  events.emit('notes_erased', { repo_id: repoId });
  return history.forgetting.eraseTracesOf(erased);
}

function newAlias(): string {
  return `erased-${randomUUID().slice(0, 8)}`;
}
