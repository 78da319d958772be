import { loadKernel } from '../../../native/kernel';
import { django, effect, sourcesOf } from '../downloads';
import { announce, median, seconds, type Table } from '../report';

export async function parsingAlone({ runs }): Promise<Table[]> {
  const native = await loadKernel('native');
  const kernels = [...(native.name === 'native' ? [native] : []), await loadKernel('wasm')];
  const rows = [['', ...kernels.map(({ name }) => name)]];
  for (const corpus of [django, effect]) {
    const sources = sourcesOf(corpus);
    const megabytes = (Buffer.byteLength(sources.join('')) / 1e6).toFixed(1);
    const row = [`${corpus.name} (${sources.length} files, ${megabytes} MB)`];
    for (const kernel of kernels) {
      announce(`Parsing ${corpus.name} with the ${kernel.name} kernel`);
      const parse = await kernel.parser(corpus.grammar);
      const times = Array.from({ length: runs }, () => cpuTimeOf(() => sources.forEach(parse)));
      row.push(seconds(median(times)));
    }
    rows.push(row);
  }
  return [{ title: `Parsing alone, from text to flat array: CPU time, median of ${runs}`, rows }];
}

function cpuTimeOf(work: () => void) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}
