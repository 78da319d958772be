import { django } from '../downloads';
import { announce, mebibytes, median, milliseconds, quantile, type Table } from '../report';
import { withIndexed, type Indexed } from './indexed';
import { docstringQuestions, nameQuestions, type Question } from './tasks';

const WARM_UP_QUERIES = 20;

/** Embeds Django from nothing, then asks it questions one at a time, without a transport. */
export async function searchSpeed({ threads = 0 }: { threads?: number }): Promise<Table[]> {
  announce(`Embedding ${django.name}`);
  const measure = async (indexed: Indexed) => {
    const { invoke } = indexed;
    await invoke('update_settings', { settings: { embedding_threads: threads } });
    await indexed.index(false);
    const { count, ms } = await timeEmbedding(indexed);
    const rows = [
      ['Symbols embedded', count.toLocaleString('en-US')],
      ['Symbols a second', (count / (ms / 1000)).toFixed(0)],
    ];
    const symbols = indexed.symbols();
    const asked = { sentence: docstringQuestions(symbols), name: nameQuestions(symbols).exact };
    for (const [kind, questions] of Object.entries(asked)) {
      const times = await timeQueries(indexed, questions);
      const figures = [median(times), quantile(times, 0.95)].map(milliseconds).join(', ');
      rows.push([`A ${kind}: median, 95th percentile of ${times.length}`, figures]);
    }
    const { peak_memory_bytes } = await invoke('get_model_status', {});
    return [...rows, ["The embedder's peak memory", mebibytes(peak_memory_bytes)]];
  };
  const rows = await withIndexed(django.folder(), measure, { keepVectors: false });
  return [{ title: `Hybrid search on ${django.name}`, rows: [['Measure', 'Result'], ...rows] }];
}

/** From the stage's first count, which comes after any download and before the model is loaded. */
async function timeEmbedding({ platform, index }: Indexed) {
  let [count, begun] = [0, 0];
  const stop = platform.events.on('job_updated', ({ stages }) => {
    count = stages.find(({ name }) => name === 'embed')?.total ?? 0;
    if (count > 0) begun ||= performance.now();
  });
  await index();
  stop();
  return { count, ms: performance.now() - begun };
}

async function timeQueries({ invoke }: Indexed, questions: Question[]) {
  const times: number[] = [];
  for (const { query } of questions) {
    const begun = performance.now();
    await invoke('find_code', { query });
    times.push(performance.now() - begun);
  }
  return times.slice(WARM_UP_QUERIES);
}
