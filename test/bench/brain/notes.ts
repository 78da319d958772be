import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../../native/package-root';

export interface Note {
  text: string;
  correction?: string;
  prompt?: string;
}

export const NOTE_SETS = { shop: 'notes-shop.txt', 'field app': 'notes-field-app.txt' };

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

export type Pair = Record<'older' | 'newer' | 'question', string>;

/** Reads a set in the form that the top of pairs-tuning.txt describes. */
export function readPairs(file: string) {
  const text = readFileSync(join(packageRoot, 'test/bench/brain', file), 'utf8');
  const [corrections, siblings] = text.split('## siblings').map((section) =>
    (section.match(/^[^#\n].* \| .*/gm) ?? []).map((line): Pair => {
      const [older, newer, question] = line.trim().split(' | ');
      return { older, newer, question };
    }),
  );
  return { corrections, siblings };
}

export function formatShare(outcomes: boolean[]) {
  const good = outcomes.filter(Boolean).length;
  return `${(good / outcomes.length).toFixed(2)} (${good}/${outcomes.length})`;
}
