import { loadKernel, type Kernel } from '../../../native/kernel';
import { django, effect, sizeOf, sourcesOf, type Corpus } from '../downloads';
import { announce, median, seconds, type Table } from '../report';

export async function parsingAlone({ runs }): Promise<Table[]> {
  const native = await loadKernel('native');
  const kernels = [...(native.name === 'native' ? [native] : []), await loadKernel('wasm')];
  const rows = [['', ...kernels.map(({ name }) => name)]];
  for (const corpus of [django, effect]) {
    const row = [`${corpus.name} (${sizeOf(corpus).text})`];
    for (const kernel of kernels) {
      announce(`Parsing ${corpus.name} with the ${kernel.name} kernel`);
      row.push(seconds(await parseTimeOf(corpus, kernel, runs)));
    }
    rows.push(row);
  }
  return [{ title: `Parsing alone, from text to flat array: CPU time, median of ${runs}`, rows }];
}

export async function parseTimeOf(corpus: Corpus, kernel: Kernel, runs: number) {
  const sources = sourcesOf(corpus);
  const parse = await kernel.parser(corpus.grammar);
  return median(Array.from({ length: runs }, () => cpuTimeOf(() => sources.forEach(parse))));
}

function cpuTimeOf(work: () => void) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}
