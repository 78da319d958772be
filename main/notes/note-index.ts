import { MINUTE_MS } from '../platform/clock';
import { byText } from '../platform/collections';
import { TextVectors, WordIndex, type VectorHost } from '../search';
import type { Compared } from './likeness/judge';
import { Statement } from './likeness/statement';
import type { Note, WholeNote } from './note';

/** Notes that are written this close together come from one piece of work. */
const ONE_SITTING_MS = 10 * MINUTE_MS;

/** The notes of one place, such as a brain or a team's store, by id, by word and by meaning. */
export class NoteIndex<Kept extends Note = Note> {
  readonly byId = new Map<string, Kept>();
  readonly words = new WordIndex<Kept>();
  readonly vectors: TextVectors<string>;
  /** Those with a warning. */
  readonly damaged = new Set<Kept>();

  /** Notes have too many shapes for a field of each of thousands to be read quickly. */
  private readonly times = new Map<Kept, number>();
  private readonly statements = new WeakMap<Note, Statement>();

  constructor(
    host: VectorHost,
    private readonly read: (note: Note) => string = (note) => (note as WholeNote).text,
  ) {
    this.vectors = new TextVectors(host, (id) => read(this.byId.get(id)!));
  }

  set(note: Kept): void {
    this.leave(note.id);
    this.byId.set(note.id, note);
    this.times.set(note, note.indexedAt);
    this.words.add(note);
    this.vectors.set(note.id, note.textHash);
    if (note.warning) this.damaged.add(note);
  }

  delete(id: string): void {
    this.leave(id);
    this.vectors.delete(id);
  }

  replaceAll(notes: readonly Kept[]): void {
    const kept = new Set(notes.map(({ id }) => id));
    for (const id of [...this.byId.keys()]) if (!kept.has(id)) this.delete(id);
    for (const note of notes) this.set(note);
  }

  textOf(note: Note): string {
    return this.read(note);
  }

  /** A note as the judge of likeness takes it. */
  compared(note: Note): Compared {
    let statement = this.statements.get(note);
    if (!statement) this.statements.set(note, (statement = new Statement(this.read(note))));
    return { statement, vector: this.vectors.vectorOf(note.id) };
  }

  /** The notes that were written just before and just after it. */
  neighboursOf(note: Note): Note[] {
    const order = (a: Note, b: Note): number => a.indexedAt - b.indexedAt || byText(a.id, b.id);
    let before: Note | undefined;
    let after: Note | undefined;
    const own = note.indexedAt;
    this.times.forEach((time, other) => {
      if (Math.abs(time - own) > ONE_SITTING_MS) return;
      const side = order(other, note);
      if (side < 0 && (!before || order(other, before) > 0)) before = other;
      if (side > 0 && (!after || order(other, after) < 0)) after = other;
    });
    return [before, after].filter((each) => each !== undefined);
  }

  private leave(id: string): void {
    const note = this.byId.get(id);
    if (!note) return;
    this.byId.delete(id);
    this.times.delete(note);
    this.words.remove(note);
    this.damaged.delete(note);
  }
}
