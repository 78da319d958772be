import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { filesIn } from '../../downloads';
import type { Site } from '../site';

const CALL = /(?<!\bfn )\b\w+(?=(::<.*?>)?\(|!| \{)/g;

/** Reads rust-analyzer's LSIF index. A call is a use of a function's name before a parenthesis. */
export function askRustAnalyzer(root: string): Site[] {
  const dump = execFileSync('rust-analyzer', ['lsif', root], {
    maxBuffer: 2 ** 30,
    stdio: 'pipe',
    env: { ...process.env, CARGO_TARGET_DIR: `${root}-target` },
  });
  const elements = dump
    .toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const byId = new Map(elements.map((element) => [element.id, element]));
  const targetsOf = (label: string) =>
    new Map(
      elements
        .filter((each) => each.label === label)
        .map((edge) => [edge.outV, edge.inV ?? edge.inVs[0]]),
    );
  const [resultSets, definitions, items] = ['next', 'textDocument/definition', 'item'].map(
    targetsOf,
  );

  const sources = new Map(
    filesIn(root, '.rs').map((file) => [file, readFileSync(join(root, file), 'utf8').split('\n')]),
  );
  const [places, idsByPlace] = [new Map(), new Map()];
  for (const { outV, inVs } of elements.filter(({ label }) => label === 'contains')) {
    const { uri } = byId.get(outV);
    const file = uri && relative(root, fileURLToPath(uri));
    for (const id of sources.has(file) ? inVs : []) {
      const { line, character } = byId.get(id).start;
      const isFunction = /\bfn $/.test(sources.get(file)[line]?.slice(0, character));
      places.set(id, isFunction ? [{ file, line: line + 1 }] : []);
      idsByPlace.set(`${file}:${line}:${character}`, id);
    }
  }

  // Code that a `cfg` turns off, a closure and a function that a macro writes give no opinion.
  return [...sources].flatMap(([file, lines]) =>
    lines.flatMap((text, line) =>
      Array.from(text.replace(/(\/\/|^\s*#).*/, '').matchAll(CALL), ({ 0: name, index }) => {
        const resultSet = resultSets.get(idsByPlace.get(`${file}:${line}:${index}`));
        const targets = places.get(items.get(definitions.get(resultSet)));
        const external = resultSet !== undefined && !targets;
        return { file, line: line + 1, name, targets: targets ?? [], external };
      }),
    ),
  );
}
