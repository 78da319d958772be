import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Site } from '../site';

/** Reads rust-analyzer's LSIF index. A call is a use of a function's name before a parenthesis. */
export function askRustAnalyzer(root: string): Site[] {
  const dump = execFileSync('rust-analyzer', ['lsif', root], { maxBuffer: 2 ** 30, stdio: 'pipe' });
  const elements = dump.toString().trim().split('\n').map((line) => JSON.parse(line));
  const byId = new Map(elements.map((element) => [element.id, element]));
  const targetsOf = (label: string) =>
    new Map(elements.filter((each) => each.label === label).map((edge) => [edge.outV, edge.inV ?? edge.inVs[0]]));
  const [resultSets, definitions, items] = ['next', 'textDocument/definition', 'item'].map(targetsOf);

  const places = new Map();
  for (const { outV, inVs } of elements.filter(({ label }) => label === 'contains')) {
    const { uri } = byId.get(outV);
    const file = uri && relative(root, fileURLToPath(uri)).replaceAll('\\', '/');
    if (!file?.startsWith('src/')) continue;
    const lines = readFileSync(join(root, file), 'utf8').split('\n');
    for (const id of inVs) {
      const { start, end } = byId.get(id);
      const text = lines[start.line] ?? '';
      const [before, after] = [text.slice(0, start.character), text.slice(end.character)];
      places.set(id, { file, line: start.line + 1, name: text.slice(start.character, end.character), before, after });
    }
  }

  return [...places].flatMap(([id, { file, line, name, before, after }]) => {
    const isCall = /^[a-z_]\w*$/.test(name) && /^(::<.*>)?\(/.test(after) && !/\bfn $|^\s*(#|\/\/)/.test(before);
    const definition = items.get(definitions.get(resultSets.get(id)));
    if (!isCall || definition === undefined) return [];
    const target = places.get(definition);
    // A local that holds a closure, or a function that a macro writes, gives no opinion.
    const targets = /\bfn $/.test(target?.before ?? '') ? [{ file: target.file, line: target.line }] : [];
    return [{ file, line, name, targets, external: target === undefined }];
  });
}
