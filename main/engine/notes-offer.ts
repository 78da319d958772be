import { setImmediate as nextTurn } from 'node:timers/promises';
import { ownerOf, type Brains, type Experience, type Lessons } from '../notes';
import type { InboxAction } from '../platform/inbox/items';
import type { Platform } from '../platform/platform';
import { counted } from '../platform/wording';

type Services = Platform & { brains: Brains; lessons: Lessons };

interface Offer {
  from: string;
  to: string;
}

interface Copies {
  /** Each with the version that it had when it was made, as one that is edited since stays. */
  documents: [path: string, version: string][];
  experiences: string[];
}

const KIND = 'notes_offer';
const NOTES_SHOWN = 8;

const COPY: InboxAction = { id: 'copy', label: 'Copy the notes', key: 'c' };
const DISMISS: InboxAction = { id: 'dismiss', label: 'Start empty', key: 'd' };

/** A second clone or a fork inherits nothing unasked. This gives what offers it another's notes. */
export function defineNotesOffer(services: Services): (from: string, to: string) => boolean {
  const { inbox, events, brains, lessons } = services;
  inbox.define<Offer, Copies>(KIND, {
    label: 'Notes',
    async describe({ data: { from, to } }) {
      const notes = [
        ...(await brainOf(brains, from)).documents().map(({ summary }) => summary),
        ...experiencesOf(lessons, from).map(({ description }) => description),
      ];
      const text =
        `${to} may be another clone or a fork of ${from}, which has ${counted(notes.length, 'note')}. ` +
        'After a copy, each of the two keeps its own.';
      return {
        blocks: [
          { type: 'text', text },
          { type: 'list', items: notes.slice(0, NOTES_SHOWN) },
        ],
        actions: [COPY, DISMISS],
      };
    },
    async settle({ data }, { action }) {
      if (action === DISMISS.id) {
        return { message: `${data.to} starts empty.`, undo: { documents: [], experiences: [] } };
      }
      const documents = await copyDocuments(brains, data);
      const experiences = await copyExperiences(lessons, data);
      const notes = counted(documents.length + experiences.length, 'note');
      return {
        message: `Copied ${notes} from ${data.from} to ${data.to}.`,
        undo: { documents, experiences },
      };
    },
    async undo({ data: { to } }, { documents, experiences }) {
      const target = await brainOf(brains, to);
      for (const [path, version] of documents) {
        if (target.get(path)?.version === version) target.erase(path);
      }
      lessons.remove(experiencesOf(lessons, to).filter(({ id }) => experiences.includes(id)));
    },
  });
  events.on('repository_changed', ({ repo_id, forget }) => {
    const spent = forget ? inbox.openData<Offer>(KIND).filter(({ from }) => from === repo_id) : [];
    for (const offer of spent) inbox.withdraw(KIND, keyOf(offer));
  });

  return (from, to) => {
    if (brains.foldersOf(from).list().size + experiencesOf(lessons, from).length === 0)
      return false;
    const title = `Copy the notes of ${from} to ${to}?`;
    inbox.post({ kind: KIND, key: keyOf({ from, to }), repoId: to, title, data: { from, to } });
    return true;
  };
}

async function copyDocuments(brains: Brains, { from, to }: Offer): Promise<Copies['documents']> {
  const [source, target] = [await brainOf(brains, from), await brainOf(brains, to)];
  const present = new Set(target.documents().map(({ textHash }) => textHash));
  const copies: Copies['documents'] = [];
  for (const { path } of source.documents().filter(({ textHash }) => !present.has(textHash))) {
    const free = target.folders.find(path) ? target.freePath(path.slice(0, -'.md'.length)) : path;
    copies.push([free, target.write(free, source.bytesOf(path)).version]);
    // Each write waits for the disk, and other calls are answered between two.
    await nextTurn();
  }
  return copies;
}

async function copyExperiences(lessons: Lessons, { from, to }: Offer): Promise<string[]> {
  const textOf = (each: Experience): string => [each.description, ...each.lessons].join('\n');
  const present = new Set(experiencesOf(lessons, to).map(textOf));
  const copies = [];
  for (const original of experiencesOf(lessons, from).filter(
    (each) => !present.has(textOf(each)),
  )) {
    const copy = lessons.add({ ...original, repo_id: to });
    copies.push(copy);
    await lessons.anchor(copy);
  }
  await lessons.learnFrom(copies);
  return copies.map(({ id }) => id);
}

async function brainOf(brains: Brains, repoId: string) {
  return (await brains.viewOf(repoId)).brainFor();
}

function experiencesOf({ store }: Lessons, repoId: string): Experience[] {
  store.refreshAtOnce();
  return store.all().filter((each) => ownerOf(each) === repoId);
}

function keyOf({ from, to }: Offer): string {
  return `${from}/${to}`;
}
