import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { loadKernel } from '../../../native/kernel';
import { extractFacts } from '../../../main/code/parsing/extract';
import { occurrencesIn } from '../../../main/code/references/occurrences';
import { fnv } from '../../../main/platform/hash';
import { decodeText } from '../../../main/platform/text';
import { announce, type Table } from '../report';
import { withIndexed, type Indexed, type IndexedSymbol } from '../search/indexed';
import { renameTrial } from './renaming';

const SAMPLE = 200;
const ALL = 1_000_000;
const FATES = {
  listed: 'In find_references',
  comment: 'A comment',
  namesake: 'Confirmed for another symbol',
  code: 'A variable, a key, a library or a longer word',
  leftOut: 'In a lock file, a dump, a picture or a minified file',
  missed: 'Missed',
};

/** Each application is `path=command`: a git checkout, and what runs its tests. */
export async function referenceCoverage({ applications = [] }): Promise<Table[]> {
  if (applications.length === 0) return [];
  const columns = [];
  for (const application of applications) {
    const [, path, command] = /^([^=]*)=?(.*)$/s.exec(application);
    announce(`Comparing find_references with git grep in ${path}`);
    const figures = await withIndexed(path, (indexed) => measure(indexed, command));
    columns.push({ '': basename(path), ...figures });
  }
  const rows = Object.keys(columns[0]).map((label) => [
    label,
    ...columns.map((column) => String(column[label] ?? '')),
  ]);
  return [{ title: `The lines of git grep -w, for ${SAMPLE} symbols of each application`, rows }];
}

async function measure(indexed: Indexed, command: string) {
  await indexed.index(false);
  const all = indexed.symbols();
  const symbols = all
    .filter(({ isTest, kind, name }) => !isTest && kind !== 'endpoint' && /^\w+$/.test(name))
    .sort((a, b) => fnv(a.id) - fnv(b.id));
  const references = remembered(async (symbol: string) => {
    const input = { symbol, limit: ALL };
    return indexed.registry.call('find_references', input, { transport: 'internal' });
  });
  const parsed = remembered(async (path: string) => {
    const text = decodeText(readFileSync(join(indexed.root, path)));
    return { path, text, ...(await extractFacts(path, text, await loadKernel())) };
  });
  const placesOf = async (id: string, certainty?: string) => {
    const { results } = (await references(id)).result;
    const wanted = results.filter((each) => !certainty || each.certainty === certainty);
    return wanted.map(({ file_path, line }) => `${file_path}:${line}`);
  };

  const fates = Object.fromEntries(Object.values(FATES).map((label) => [label, 0]));
  const sizes = { lines: 0, grep: 0, ours: 0 };
  for (const symbol of symbols.slice(0, SAMPLE)) {
    const listed = new Set(await placesOf(symbol.id));
    const others = new Set();
    for (const other of all.filter(({ name }) => name === symbol.name)) {
      for (const place of await placesOf(other.id, 'confirmed')) others.add(place);
    }
    const fateOf = async (path: string, line: number): Promise<keyof typeof FATES> => {
      if (listed.has(`${path}:${line}`)) return 'listed';
      if (others.has(`${path}:${line}`)) return 'namesake';
      if (!(await indexed.invoke('explain_file', { file_path: path })).indexed) return 'leftOut';
      const here = occurrencesIn(await parsed(path), symbol.name).filter((at) => at.line === line);
      // To git, a letter with an accent ends a word.
      if (here.length === 0) return 'code';
      if (here.some(({ region }) => region === 'opaque')) return 'missed';
      return here.some(({ region }) => region === 'code') ? 'code' : 'comment';
    };
    for (const { path, line, text } of grep(indexed.root, symbol)) {
      const fate = await fateOf(path, line);
      fates[FATES[fate]]++;
      sizes.lines++;
      // An agent's own tool cuts long lines too.
      sizes.grep += `${path}:${line}:${text.slice(0, 500)}\n`.length;
      if (fate === 'missed' || (fate === 'code' && process.env.CAIRN_BENCH_DETAIL)) {
        console.error(`${fate} ${symbol.id} ${path}:${line}: ${text.trim().slice(0, 120)}`);
      }
    }
    sizes.ours += (await references(symbol.id)).toText().length;
  }
  return {
    'Lines of git grep': sizes.lines,
    ...fates,
    "Characters, as a share of git grep's": (sizes.ours / sizes.grep).toFixed(2),
    ...(command && (await renameTrial(indexed, symbols, command, references))),
  };
}

function grep(root: string, { name }: IndexedSymbol) {
  const options = { cwd: root, encoding: 'utf8', maxBuffer: 2 ** 30 } as const;
  const { stdout } = spawnSync('git', ['grep', '-wFnIz', '-e', name], options);
  return [...stdout.matchAll(/^([^\0\n]*)\0(\d+)\0([^\n]*)/gm)].map(([, path, line, text]) => {
    return { path, line: Number(line), text };
  });
}

function remembered<Value>(compute: (key: string) => Value) {
  const known = new Map<string, Value>();
  return (key: string) => known.get(key) ?? known.set(key, compute(key)).get(key);
}
