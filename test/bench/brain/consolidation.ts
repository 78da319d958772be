import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import type { Engine } from '../../../main/engine/engine';
import { announce, milliseconds, seconds, timeOf, type Table } from '../report';
import { embedAll, withEngine } from './engine';
import { NOTE_SETS, readNotes } from './notes';
import { writeMemories } from './speed';

const PROMOTED_EVERY = 20;
const ACCESSES_TO_PROMOTE = 5;

/** Consolidates a brain of 10,000 memories, and notes how long other calls would have waited. */
export async function consolidationSpeed(): Promise<Table[]> {
  const rows = [['Model', 'Call', 'Changes', 'Time', 'CPU time', 'Longest pause']];
  for (const useModel of [false, true]) {
    announce(`Consolidating ${useModel ? 'with' : 'without'} the model`);
    const measured = await withEngine(useModel, measure);
    rows.push(...measured.map((row) => [useModel ? 'yes' : 'no', ...row]));
  }
  return [{ title: 'Consolidating 10,000 memories', rows }];
}

/** No labelled note repeats another, so every merge among them is a wrong one. */
export async function mergeSafety(): Promise<Table[]> {
  const rows = [
    ['Set', 'Model', 'Memories', 'Merged', 'Pairs for review', 'Of those, corrections'],
  ];
  for (const [name, file] of Object.entries(NOTE_SETS)) {
    const { notes } = readNotes(file);
    for (const useModel of [false, true]) {
      const counts = await withEngine(useModel, (engine) => reviewNotes(engine, notes));
      rows.push([name, useModel ? 'yes' : 'no', ...counts.map(String)]);
    }
  }
  return [{ title: 'Consolidating the labelled notes and their corrections', rows }];
}

async function measure(engine: Engine) {
  const { invoke, brains, platform } = engine;
  const notes = Object.values(NOTE_SETS).flatMap((file) => readNotes(file).notes);
  const texts = notes.map(({ text }) => text);
  writeMemories(join(platform.home.brains, 'global', 'memory'), texts, platform.clock.now());
  const { global } = await brains.viewOf(undefined);
  await embedAll(engine);

  // Most have been read, so that most are still there to be compared.
  const paths = global.documents().map(({ path }) => path);
  global.usage.count(
    paths.filter((_, index) => index % 10 !== 0),
    'bench',
  );
  const muchUsed = paths.filter((_, index) => index % PROMOTED_EVERY === 1);
  for (let access = 0; access < ACCESSES_TO_PROMOTE; access++)
    global.usage.count(muchUsed, 'bench');

  const calls = { preview: { dry_run: true }, run: {}, 'second run': {}, undo: { undo: true } };
  const rows = [];
  for (const [name, input] of Object.entries(calls)) {
    const delays = monitorEventLoopDelay({ resolution: 1 });
    const before = process.cpuUsage();
    let changes = 0;
    delays.enable();
    const time = await timeOf(async () => {
      const { archived, promoted, merged, review } = await invoke('consolidate', input);
      changes = [archived, promoted, merged, review].flat().length;
    });
    delays.disable();
    const { user, system } = process.cpuUsage(before);
    const cpu = seconds((user + system) / 1000);
    rows.push([name, String(changes), seconds(time), cpu, milliseconds(delays.max / 1e6)]);
  }
  return rows;
}

async function reviewNotes(engine: Engine, notes: ReturnType<typeof readNotes>['notes']) {
  const store = async (text: string) => (await engine.invoke('remember', { text })).id;
  const corrections = new Set<string>();
  for (const { text, correction } of notes) {
    const id = await store(text);
    if (correction) corrections.add([id, await store(correction)].sort().join());
  }
  await embedAll(engine);
  const { merged, review } = await engine.invoke('consolidate', { dry_run: true });
  const right = review.filter(({ pair }) => corrections.has(pair.toSorted().join()));
  return [notes.length + corrections.size, merged.length, review.length, right.length];
}
