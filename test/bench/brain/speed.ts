import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Engine } from '../../../main/engine/engine';
import { DAY_MS } from '../../../main/platform/clock';
import { writeFrontMatter } from '../../../main/platform/front-matter';
import { announce, median, milliseconds, quantile, seconds, timeOf, type Table } from '../report';
import { embedAll, withEngine } from './engine';
import { NOTE_SETS, readNotes } from './notes';
import { MEMORY_TYPES } from '../../../main/notes/note';

const MEMORIES = 10_000;
const SUPERSEDING_EVERY = 50;
const WARM_UP_QUERIES = 20;

/** Asks a brain of 10,000 memories one question at a time, without a transport. */
export async function brainSpeed(): Promise<Table[]> {
  const rows = [['Model', 'Measure', 'Median', '95th percentile']];
  for (const useModel of [false, true]) {
    announce(`Asking ${MEMORIES} memories, ${useModel ? 'with' : 'without'} the model`);
    const measured = await withEngine(useModel, measure);
    rows.push(...measured.map((row) => [useModel ? 'yes' : 'no', ...row]));
  }
  return [{ title: `A brain of ${MEMORIES.toLocaleString('en-US')} memories`, rows }];
}

async function measure(engine: Engine) {
  const { invoke, brains, platform } = engine;
  const sets = Object.values(NOTE_SETS).map(readNotes);
  const notes = sets.flatMap((set) => set.notes);
  const texts = notes.map(({ text }) => text);
  writeMemories(join(platform.home.brains, 'global', 'memory'), texts, platform.clock.now());
  const firstRead = await timeOf(() => brains.viewOf(undefined));
  await embedAll(engine);

  const prompts = [...notes.flatMap(({ prompt }) => prompt ?? []), ...sets[0].unrelated];
  const calls = {
    recall: (query: string) => invoke('recall', { query }),
    get_context: (prompt: string) => invoke('get_context', { prompt }),
    'browse_brain, which fills the Brain view': () => invoke('browse_brain', { limit: 60 }),
    remember: (text: string) => invoke('remember', { text }),
  };
  const rows = [['Reading every file, with no index', seconds(firstRead), '']];
  for (const [name, call] of Object.entries(calls)) {
    const times: number[] = [];
    for (const prompt of prompts) times.push(await timeOf(() => call(prompt)));
    const warm = times.slice(WARM_UP_QUERIES);
    rows.push([name, ...[median(warm), quantile(warm, 0.95)].map(milliseconds)]);
  }
  return rows;
}

/** Each is a different pair of the labelled notes, so every prompt has hundreds of matches. */
export function writeMemories(folder: string, texts: string[], now: number) {
  mkdirSync(folder, { recursive: true });
  for (let index = 0; index < MEMORIES; index++) {
    const other = index + 1 + Math.floor(index / texts.length);
    const fields = {
      type: MEMORY_TYPES[index % MEMORY_TYPES.length],
      tier: 'working',
      indexed_at: new Date(now - (index / MEMORIES) * 120 * DAY_MS).toISOString(),
      supersedes: index % SUPERSEDING_EVERY === 0 ? `memory/note-${index + 1}.md` : undefined,
    };
    const text = `${texts[index % texts.length]} ${texts[other % texts.length]}`;
    writeFileSync(join(folder, `note-${index}.md`), writeFrontMatter(fields, text));
  }
}
