import { loadKernel } from '../../../native/kernel';
import { CONTENDERS, HEADINGS } from '../contenders';
import { django, djangoCheckout, effect } from '../downloads';
import { watchProcesses } from '../processes';
import { announce, compared, mebibytes, median, seconds, timeOf, type Table } from '../report';
import { withTrial, type Trial } from '../trial';
import { parseTimeOf } from './parsing';

export async function firstIndex({ runs }): Promise<Table[]> {
  const rows = [HEADINGS];
  for (const corpus of [django, djangoCheckout, effect]) {
    const samples = CONTENDERS.map(() => []);
    // The tools take turns, so that a change in the machine's load falls on both.
    for (let run = 1; run <= runs; run++) {
      for (const [at, contender] of CONTENDERS.entries()) {
        announce(`Indexing ${corpus.name} with ${contender.name}, ${run} of ${runs}`);
        samples[at].push(await withTrial(contender, corpus, measureIndex));
      }
    }
    const medians = (figure) => samples.map((all) => median(all.map((one) => one[figure])));
    const floor = await parseTimeOf(corpus, await loadKernel(), runs);
    rows.push(
      compared(`${corpus.name}: time`, medians('time'), seconds),
      compared(`${corpus.name}: times parsing alone`, medians('time'), (time) =>
        (time / floor).toFixed(1),
      ),
      compared(`${corpus.name}: peak memory, all processes`, medians('peak'), mebibytes),
      compared(`${corpus.name}: size on disk`, medians('disk'), mebibytes),
    );
  }
  const title = `First index, from process start until the graph answers: median of ${runs}`;
  return [{ title, rows }];
}

async function measureIndex(trial: Trial) {
  const processes = watchProcesses();
  const time = await timeOf(() => trial.index());
  const peak = processes.stop();
  await trial.stop();
  return { time, peak, disk: trial.bytesOnDisk() };
}
