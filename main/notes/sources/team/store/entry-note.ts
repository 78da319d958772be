import { join } from 'node:path';
import { DAY_MS } from '../../../../platform/clock';
import { clipped, oneLine } from '../../../../platform/wording';
import { statOf } from '../../../files/folders';
import { measuresOf, type WholeNote } from '../../../note';
import type { Entry } from './entry';
import type { Snapshot } from './snapshot';

const LABELS = /\*\*(?:Why:|How to apply:|UPDATED [\d-]+:)(?:\*\*)?/g;
const FACT_LENGTH = 240;

export function noteOf(entry: Entry, snapshot: Snapshot, folder: string): WholeNote {
  const { path, name, type, description, date, body } = entry;
  const text = `${description}\n\n${body}`;
  const fact = clipped(oneLine(body.split('\n\n', 1)[0]!), FACT_LENGTH);
  return {
    ...measuresOf(text.replace(LABELS, ''), [name, headlineOf(entry, snapshot)]),
    id: path,
    source: 'team',
    type,
    tier: 'episodic',
    summary: description,
    text,
    tags: [],
    indexedAt: timeOf(date, statOf(join(folder, path))?.mtimeMs ?? 0),
    fields: { name, description, metadata: { type }, date },
    warning: snapshot.damage.get(path),
    details: { fact: fact === description ? '' : fact },
  };
}

/** What its line in the index says. */
export function headlineOf(entry: Entry, snapshot: Snapshot): string {
  const line = snapshot.lineOf(entry);
  return line ? `${line.title} ${entry.name} ${line.hook.replace(LABELS, '')}` : '';
}

/** What an entry is about: its description and its fact, without the reasons. */
export function gistOf(entry: Pick<Entry, 'description' | 'body'>): string {
  return `${entry.description}\n${entry.body.split(/^\*\*Why/m)[0]?.trim()}`;
}

/** An entry has only a day. The file tells the time, if it was saved on that day. */
function timeOf(date: string | undefined, savedAt: number): number {
  const day = date === undefined ? savedAt : Date.parse(date);
  return Math.floor(savedAt >= day && savedAt < day + DAY_MS ? savedAt : day);
}
