import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { readPlainFile, type IgnoreRules } from '../../../code';
import { stampFrom } from '../../../platform/file-stamp';
import { canonical, pathInside, statInPlace } from '../../../platform/paths';
import { maskSecrets } from '../../../platform/secrets';
import type { VectorHost } from '../../../search';
import { namesIn } from '../../files/folders';
import { measuresOf, type NoteType, type Problem, type WholeNote } from '../../note';
import { NoteIndex } from '../../note-index';
import { kindOf, UNTRACKED_FILES, UNTRACKED_FOLDERS, type DocumentKind } from './kinds';
import { importsOf, passagesOf } from './passages';

export interface DocumentNote extends WholeNote {
  /** Every file that says it. That of an agent's memory is `AGENT:NAME`. */
  paths: string[];
}

/** Where an agent keeps what it has learned of one project. */
export interface MemoryFolder {
  agent: string;
  folder: string;
}

interface Found {
  id: string;
  kind: DocumentKind;
  folder: string;
  name: string;
}

interface Read {
  stamp: string;
  notes: WholeNote[];
  /** The files that it imports, or the one that it is a link to. */
  includes: string[];
  isLink?: true;
  problem?: Problem;
}

const TYPES: Record<DocumentKind, NoteType> = {
  decision_record: 'decision',
  instructions: 'pattern',
  agent_memory: 'discovery',
};
const MOST_BYTES = 256 * 1024;
const MOST_FILES = 1000;
const MOST_NOTES_IN_FILE = 400;

/** The documents of one checkout as notes. It only ever reads. */
export class CheckoutDocuments {
  readonly index: NoteIndex<DocumentNote>;
  files = new Map<string, Read>();
  /** Those among the indexed files. */
  indexed: string[] = [];
  /** When each was last committed. A clone gives all files one time. */
  committedAt = new Map<string, { stamp: string; at: number }>();

  constructor(
    host: VectorHost,
    private readonly root: string,
    private readonly memories: readonly MemoryFolder[],
  ) {
    this.index = new NoteIndex(host);
  }

  get problems(): Problem[] {
    return [...this.files.values()].flatMap(({ problem }) => problem ?? []);
  }

  /** Reads what has changed, and says whether anything has. */
  update(rules: IgnoreRules, isForced = false): boolean {
    const before = this.files;
    this.files = new Map(
      this.found(rules).flatMap((file): [string, Read][] => {
        const stats = statInPlace(file.folder, file.name);
        if (!stats || stats.isDirectory()) return [];
        const [known, stamp] = [before.get(file.id), stampFrom(stats)];
        if (known?.stamp === stamp) return [[file.id, known]];
        return [
          [
            file.id,
            stats.isSymbolicLink() ? this.link(file, stamp) : read(file, stamp, stats.mtimeMs),
          ],
        ];
      }),
    );
    const isSame =
      before.size === this.files.size &&
      [...this.files].every(([id, file]) => before.get(id) === file);
    if (isSame && !isForced) return false;

    const byText = new Map<string, DocumentNote>();
    for (const [id, { notes, stamp }] of this.files) {
      const committed = this.committedAt.get(id);
      const dated = committed?.stamp === stamp && { indexedAt: committed.at };
      for (const note of notes) {
        const kept = byText.get(note.textHash) ?? { ...note, ...dated, paths: [] };
        kept.paths.push(id);
        byText.set(note.textHash, kept);
      }
    }
    const notes = [...byText.values()].map((note) => {
      const known = this.index.byId.get(note.id);
      return known && isDeepStrictEqual(known, note) ? known : note;
    });
    this.index.replaceAll(notes);
    return true;
  }

  private found(rules: IgnoreRules): Found[] {
    const { root } = this;
    const inFolders = UNTRACKED_FOLDERS.flatMap((folder) =>
      namesIn(join(root, folder)).map((name) => `${folder}/${name}`),
    );
    // To keep a file out of git is not to keep it from Cairn, as its own rules do.
    const untracked = [...UNTRACKED_FILES, ...inFolders].filter(
      (path) =>
        statInPlace(root, path) &&
        !/\.cairnignore$|setting$/.test(rules.excluding(path, false)?.source ?? ''),
    );
    const own = [...new Set([...untracked, ...this.indexed])]
      .slice(0, MOST_FILES)
      .flatMap((path) => {
        const kind = kindOf(path);
        return kind ? { id: path, kind, folder: root, name: path } : [];
      });
    const remembered = this.memories.flatMap(({ agent, folder }) =>
      namesIn(folder)
        .filter((name) => name.endsWith('.md'))
        .map((name): Found => ({
          id: `${agent}:${name}`,
          kind: 'agent_memory',
          folder: canonical(folder),
          name,
        })),
    );
    return [...own, ...remembered];
  }

  /** A link is never followed, but whoever loads it has loaded its target. */
  private link({ folder, name }: Found, stamp: string): Read {
    const target = pathInside(this.root, canonical(join(folder, name)));
    return { stamp, notes: [], includes: target ? [target] : [], isLink: true };
  }
}

function read({ id, kind, folder, name }: Found, stamp: string, savedAt: number): Read {
  const file = readPlainFile(folder, name, MOST_BYTES);
  if (!file) return { stamp, notes: [], includes: [] };
  if ('skip' in file) {
    const message =
      file.skip.reason === 'too_large' ? 'It is over 256 KB, and is not read.' : file.skip.message;
    return { stamp, notes: [], includes: [], problem: { path: join(folder, name), message } };
  }
  const content = maskSecrets(file.text);
  const passages = passagesOf(name, kind, content).slice(0, MOST_NOTES_IN_FILE);
  const notes = passages.map(({ text, summary, labels, status }): WholeNote => {
    const measures = measuresOf(text, labels);
    return {
      ...measures,
      // With another text it is another note, and starts from the code of its own day.
      id: `${id}#${measures.textHash.slice(0, 6)}`,
      source: 'document',
      type: TYPES[kind],
      tier: 'episodic',
      summary,
      text,
      tags: [],
      indexedAt: Math.floor(savedAt),
      fields: { file_path: kind === 'agent_memory' ? join(folder, name) : name, kind, status },
      details: { kind, status },
    };
  });
  return { stamp, notes, includes: kind === 'instructions' ? importsOf(name, content) : [] };
}
