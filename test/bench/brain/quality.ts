import type { Engine } from '../../../main/engine/engine';
import { announce, type Table } from '../report';
import { embedAll, withEngine } from './engine';
import { formatShare, NOTE_SETS, readNotes } from './notes';

const HEADINGS = ['Recall at 5', 'Context has it', 'Correction first', 'Silence'];

/** Stores each set through `remember`, with no types, tags or supersedes, and asks its prompts. */
export async function brainQuality(): Promise<Table[]> {
  const rows = [['Set', 'Model', ...HEADINGS]];
  for (const [name, file] of Object.entries(NOTE_SETS)) {
    for (const useModel of [true, false]) {
      announce(`Asking the notes ${name}, ${useModel ? 'with' : 'without'} the model`);
      const shares = await withEngine(useModel, (engine) => measure(engine, file));
      rows.push([name, useModel ? 'yes' : 'no', ...shares.map(formatShare)]);
    }
  }
  return [{ title: 'The brain, on model-labelled memories and prompts', rows }];
}

async function measure(engine: Engine, file: string) {
  const { invoke } = engine;
  const { notes, unrelated } = readNotes(file);
  const ids = new Map<string, string>();
  const corrections = notes.flatMap(({ correction }) => correction ?? []);
  for (const text of [...notes.map((note) => note.text), ...corrections]) {
    ids.set(text, (await invoke('remember', { text })).id);
  }
  await embedAll(engine);

  const [recalled, inContext, corrected, silent]: boolean[][] = [[], [], [], []];
  for (const { text, correction, prompt } of notes.filter((note) => note.prompt)) {
    const wanted = ids.get(correction ?? text);
    const hits = (await invoke('recall', { query: prompt })).results.map(({ id }) => id);
    recalled.push(hits.slice(0, 5).includes(wanted));
    const { results } = await invoke('get_context', { prompt });
    inContext.push(results.some(({ id }) => id === wanted));
    const first = hits.find((id) => id === wanted || id === ids.get(text));
    if (correction) corrected.push(first === wanted);
  }
  for (const prompt of unrelated) {
    silent.push((await invoke('get_context', { prompt })).results.length === 0);
  }
  return [recalled, inContext, corrected, silent];
}
