import { join } from 'node:path';
import type { Anchor, NoteKind } from './anchors/anchor';
import type { Anchors } from './anchors/anchors';
import type { Compared } from './likeness/judge';
import type { Note, Problem, SourceName, WholeNote } from './note';
import type { NoteIndex } from './note-index';
import { isDocument } from './sources/brain/store/document';
import { SYNONYMS } from './sources/brain/store/meta';
import type { BrainView } from './sources/brain/view';

/** What a source has for one checkout, up to date with the disk. */
export interface Listing {
  index?: NoteIndex;
  problems: Problem[];
  /** Those of its notes that are not for the reader whom it was listed for. */
  hides?: (note: Note) => boolean;
}

const ANCHORED_AS: Partial<Record<SourceName, NoteKind>> = {
  brain: 'memory',
  team: 'team',
  lesson: 'lesson',
  document: 'document',
};

/** The notes that one call sees: those of its repository and the global ones. */
export class NoteView {
  readonly repoId: string | undefined;
  readonly indexes: readonly NoteIndex[];
  private readonly hiders: ((note: Note) => boolean)[];

  /** Without `others`, the brains alone. */
  constructor(
    readonly brains: BrainView,
    private readonly anchors: Anchors,
    private readonly others: readonly Listing[] = [],
  ) {
    this.repoId = brains.repo?.id;
    this.hiders = others.flatMap(({ hides }) => hides ?? []);
    this.indexes = [
      ...brains.brains.map(({ index }) => index.notes),
      ...others.flatMap(({ index }) => index ?? []),
    ];
  }

  /** With the notes of a source that is listed only when asked. */
  with(listing: Listing | undefined): NoteView {
    return listing ? new NoteView(this.brains, this.anchors, [...this.others, listing]) : this;
  }

  /** The one rule of scope. */
  sees(note: Note): boolean {
    const { repoIds } = note;
    if (this.hiders.some((hides) => hides(note))) return false;
    return !repoIds || (this.repoId !== undefined && repoIds.includes(this.repoId));
  }

  all(): Note[] {
    const all = ([] as Note[]).concat(...this.indexes.map(({ byId }) => [...byId.values()]));
    return all.filter((note) => this.sees(note));
  }

  ofSource(source: Exclude<SourceName, 'brain'>): Note[] {
    const notes = this.others.flatMap(({ index }) => [...(index?.byId.values() ?? [])]);
    return notes.filter((note) => note.source === source && this.sees(note));
  }

  /** By its exact id. */
  find(id: string): Note | undefined {
    return this.indexes.flatMap(({ byId }) => byId.get(id) ?? []).find((note) => this.sees(note));
  }

  /** A brain's document can also be named more loosely. */
  require(id: string): Note {
    const note = this.find(id);
    return note && !isDocument(note) ? note : this.brains.require(id);
  }

  indexOf(note: Note): NoteIndex {
    if (isDocument(note)) return this.brains.brainOf(note).index.notes;
    return this.indexes.find(({ byId }) => byId.has(note.id)) ?? this.indexes.at(-1)!;
  }

  textOf(note: Note): string {
    return isDocument(note) ? this.indexOf(note).textOf(note) : (note as WholeNote).text;
  }

  compared(note: Note): Compared {
    return this.indexOf(note).compared(note);
  }

  anchorsOf({ id, source }: Note): Anchor[] {
    const [kind, { repoId }] = [ANCHORED_AS[source], this];
    return kind && repoId !== undefined ? this.anchors.of({ kind, repoId, id }) : [];
  }

  /** Only the brain keeps counts, by which it promotes. */
  countUse(notes: readonly Pick<Note, 'id' | 'source'>[], sessionId: string | undefined): void {
    const own = notes.filter(({ source }) => source === 'brain');
    this.brains.countAccess(own, sessionId);
  }

  problems(): Problem[] {
    const inBrains = this.brains.brains.flatMap(({ index, folders, meta }) =>
      [...index.notes.damaged, { path: SYNONYMS, warning: meta.synonymsWarning }].flatMap(
        ({ path, warning: message }) =>
          message
            ? { path: folders.find(path)?.absolute ?? join(folders.roots[0], path), message }
            : [],
      ),
    );
    return [...inBrains, ...this.others.flatMap(({ problems }) => problems)];
  }
}
