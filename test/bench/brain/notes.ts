import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../../native/package-root';

export interface Note {
  text: string;
  correction?: string;
  prompt?: string;
}

export const NOTE_SETS = { 'tuned on': 'notes-shop.txt', 'held out': 'notes-field-app.txt' };

/** Reads a set in the form that the top of notes-shop.txt describes. */
export function readNotes(file: string) {
  const lines = readFileSync(join(packageRoot, 'test/bench/brain', file), 'utf8').split('\n');
  const notes: Note[] = [];
  const unrelated: string[] = [];
  for (const line of lines.filter((each) => each !== '' && !each.startsWith('#'))) {
    if (line.startsWith('! ')) unrelated.push(line.slice(2));
    else if (line.startsWith('? ')) notes.at(-1).prompt = line.slice(2);
    else if (line.startsWith('> ')) notes.at(-1).correction = line.slice(2);
    else notes.push({ text: line });
  }
  return { notes, unrelated };
}
