import { CONTENDERS, HEADINGS } from '../contenders';
import { django, effect } from '../downloads';
import { watchMemory } from '../memory';
import { announce, compared, mebibytes, median, seconds, type Table } from '../report';
import { withTrial, type Trial } from '../trial';

export async function firstIndex({ runs }): Promise<Table[]> {
  const rows = [HEADINGS];
  for (const corpus of [django, effect]) {
    const samples = CONTENDERS.map(() => []);
    // The tools take turns, so that a change in the machine's load falls on both.
    for (let run = 1; run <= runs; run++) {
      for (const [at, contender] of CONTENDERS.entries()) {
        announce(`Indexing ${corpus.name} with ${contender.name}, ${run} of ${runs}`);
        samples[at].push(await withTrial(contender, corpus, measure));
      }
    }
    const medians = (figure) => samples.map((all) => median(all.map((one) => one[figure])));
    rows.push(
      compared(`${corpus.name}: time`, medians('time'), seconds),
      compared(`${corpus.name}: peak memory, all processes`, medians('peak'), mebibytes),
      compared(`${corpus.name}: size on disk`, medians('disk'), mebibytes),
    );
  }
  const title = `First index, from process start, with no vectors or history: median of ${runs}`;
  return [{ title, rows }];
}

async function measure(trial: Trial) {
  const memory = watchMemory();
  const start = performance.now();
  await trial.index();
  const time = performance.now() - start;
  const peak = memory.stop();
  await trial.stop();
  return { time, peak, disk: trial.bytesOnDisk() };
}
