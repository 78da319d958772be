import { appendFileSync, cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startEngine } from '../../../main/engine/engine';
import { locateHome } from '../../../main/platform/home';
import { Lifetime } from '../../../main/platform/lifetime';
import { django } from '../downloads';
import { announce, median, milliseconds, type Table } from '../report';

const SAVED_FILE = 'django/contrib/sitemaps/views.py';

const CALLS = {
  list_communities: ['list_communities', {}],
  'find_central_symbols, pagerank': ['find_central_symbols', {}],
  'find_central_symbols, betweenness': ['find_central_symbols', { method: 'betweenness' }],
  get_symbol_context: ['get_symbol_context', { symbol: `${SAVED_FILE}:sitemap` }],
};

/** Each call follows a save, so that none is answered from the cache. */
export async function communities({ runs }): Promise<Table[]> {
  announce(`Analysing ${django.name}`);
  const lifetime = new Lifetime();
  try {
    const scratch = mkdtempSync(join(tmpdir(), 'cairn-bench-'));
    lifetime.defer(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
    const path = join(scratch, 'project');
    cpSync(django.folder(), path, { recursive: true });
    const { invoke } = lifetime.own(
      await startEngine(locateHome({ CAIRN_HOME: join(scratch, 'home') })),
    );
    const index = () =>
      invoke('index_directory', { path, wait: true, watch: false, embed: false, history: false });
    await index();

    const rows = [['', 'time', 'CPU time']];
    let saves = 0;
    for (const [label, [name, input]] of Object.entries(CALLS)) {
      const samples = [];
      for (let run = 0; run < runs; run++) {
        await invoke('list_communities', {});
        appendFileSync(join(path, SAVED_FILE), `\ndef added_${saves++}():\n    pass\n`);
        await index();
        samples.push(await timed(() => invoke(name, input)));
      }
      const medianOf = (figure) => milliseconds(median(samples.map((sample) => sample[figure])));
      rows.push([label, medianOf('time'), medianOf('cpu')]);
    }
    return [{ title: `${django.name}, the first call after a save: median of ${runs}`, rows }];
  } finally {
    await lifetime.close();
  }
}

async function timed(call: () => Promise<unknown>) {
  const [start, usage] = [performance.now(), process.cpuUsage()];
  await call();
  const { user, system } = process.cpuUsage(usage);
  return { time: performance.now() - start, cpu: (user + system) / 1000 };
}
