import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { wordsOf } from '../../../main/search';
import { announce } from '../report';
import type { Indexed, IndexedSymbol } from '../search/indexed';

const RENAMES = 20;

/**
 * Renames symbols by changing every line that is listed, unread, and runs the tests. So it takes
 * names of several words that one symbol has and something uses. Up to half are used in text.
 */
export async function renameTrial(indexed: Indexed, symbols: IndexedSymbol[], command, references) {
  const all = indexed.symbols();
  const inText = [];
  const inCode = [];
  for (const { id, name } of symbols) {
    if (wordsOf(name).length < 2 || all.filter((other) => other.name === name).length > 1) continue;
    const { results } = (await references(id)).result;
    const isInText = results.some(
      ({ role, file_path }) => role === 'text' && !/\.md$/.test(file_path),
    );
    if (results.length > 1) (isInText ? inText : inCode).push({ name, results });
    if (inText.length >= RENAMES / 2 && inCode.length >= RENAMES) break;
  }
  const chosen = [...inText.slice(0, RENAMES / 2), ...inCode].slice(0, RENAMES);

  const passes = (renames) => {
    announce(`Testing with ${renames.length} symbols renamed`);
    const originals = new Map<string, Buffer>();
    for (const { name, results } of renames) {
      for (const { file_path, line } of results) {
        const path = join(indexed.root, file_path);
        if (!originals.has(path)) originals.set(path, readFileSync(path));
        const lines = readFileSync(path, 'latin1').split('\n');
        lines[line - 1] = lines[line - 1].replace(new RegExp(`\\b${name}\\b`, 'g'), `${name}X`);
        writeFileSync(path, lines.join('\n'), 'latin1');
      }
    }
    const options = {
      cwd: indexed.root,
      shell: true,
      encoding: 'utf8',
      maxBuffer: 2 ** 30,
    } as const;
    const { status, stdout, stderr } = spawnSync(command, options);
    if (status !== 0) console.error((stdout + stderr).slice(-1500));
    for (const [path, bytes] of originals) writeFileSync(path, bytes);
    return status === 0;
  };
  const culprits = (renames) => {
    if (passes(renames)) return [];
    if (renames.length === 1) return renames;
    const half = renames.length >> 1;
    return [...culprits(renames.slice(0, half)), ...culprits(renames.slice(half))];
  };

  const broken = culprits(chosen);
  if (broken.length === chosen.length) throw new Error(`"${command}" fails whatever is renamed.`);
  return {
    'Symbols renamed': chosen.length,
    'Of those, used in a template or a string': Math.min(inText.length, RENAMES / 2),
    'Renames that broke a test': broken.map(({ name }) => name).join(', ') || 0,
  };
}
