import { posix } from 'node:path';
import { byText, groupBy, sumOf } from '../../../platform/collections';
import type { Document } from '../../sources/brain/store/document';
import type { BrainView } from '../../sources/brain/view';
import { uncitedChunks } from './citations';

/** Chunks that one article could cover. */
export interface ChunkGroup {
  topic: string;
  source_chunks: string[];
  /** In the order of `source_chunks`. */
  summaries: string[];
  accesses: number;
}

/** About as much as an agent can read to write one article. */
const MAX_GROUP = 8;
/** A source with this many chunks is a topic itself. */
const MIN_SOURCE = 3;

/** Uncited chunks by their source or, for short sources, by a tag. The most read come first. */
export function groupsToWrite(view: BrainView): ChunkGroup[] {
  const uncited = uncitedChunks(view).sort((a, b) => byText(a.id, b.id));
  return view.brains
    .flatMap((brain) => {
      const accesses = brain.usage.all();
      const own = uncited.filter((chunk) => view.brainOf(chunk) === brain);
      return [...grouped(own)].map(([topic, chunks]) => ({
        topic,
        source_chunks: chunks.map(({ id }) => id),
        summaries: chunks.map(({ summary }) => summary),
        accesses: sumOf(chunks, ({ path }) => accesses.get(path)?.count ?? 0),
      }));
    })
    .sort((a, b) => b.accesses - a.accesses || b.source_chunks.length - a.source_chunks.length);
}

function* grouped(chunks: readonly Document[]): Generator<[topic: string, Document[]]> {
  const folderOf = ({ path }: Document): string => posix.dirname(path);
  const left = new Set(chunks);
  const loose = [...groupBy(chunks, folderOf)]
    .filter(([folder, members]) => members.length < MIN_SOURCE || folder.split('/').length < 3)
    .flatMap(([, members]) => members);
  const tagged = loose.flatMap((chunk) => chunk.tags.map((tag) => ({ tag, chunk })));
  const byTag = [...groupBy(tagged, ({ tag }) => tag)].sort(([, a], [, b]) => b.length - a.length);
  for (const [tag, entries] of byTag) {
    const members = entries.map(({ chunk }) => chunk).filter((chunk) => left.has(chunk));
    // A tag that a great many have is no topic.
    if (members.length < 2 || members.length > MAX_GROUP) continue;
    for (const member of members) left.delete(member);
    yield [tag, members];
  }
  for (const [folder, members] of groupBy(left, folderOf)) {
    const size = Math.ceil(members.length / Math.ceil(members.length / MAX_GROUP));
    for (let start = 0; start < members.length; start += size) {
      yield [posix.basename(folder), members.slice(start, start + size)];
    }
  }
}
