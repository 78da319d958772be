import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '../native/package-root';
import { sourceFacts } from './support/source-facts';

const sources = new Map(
  readdirSync(join(packageRoot, 'main'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => [
      name.replaceAll(sep, '/'),
      readFileSync(join(packageRoot, 'main', name), 'utf8'),
    ]),
);

const featureOf = (path) => path.split('/')[0];

/** The subfolders of a feature that can reach themselves through their siblings, at any depth. */
function foldersInCycles(files) {
  const edges = new Map();
  for (const [path, text] of files) {
    const from = posix.dirname(path).split('/');
    for (const { specifier } of sourceFacts(path, text).imports) {
      if (!specifier.startsWith('.')) continue;
      const target = posix.join(posix.dirname(path), specifier);
      const to = (files.has(`${target}.ts`) ? posix.dirname(target) : target).split('/');
      const fork = from.findIndex((name, depth) => name !== to[depth]);
      if (fork < 1 || fork >= to.length) continue;
      const [a, b] = [from, to].map((names) => names.slice(0, fork + 1).join('/'));
      edges.set(a, (edges.get(a) ?? new Set()).add(b));
    }
  }
  return [...edges.keys()].filter((start) => {
    const reached = new Set(edges.get(start));
    for (const folder of reached) for (const next of edges.get(folder) ?? []) reached.add(next);
    return reached.has(start);
  });
}

function foreignTables(files) {
  const named = (text, pattern) => Array.from(text.matchAll(pattern), ([, table]) => table);
  const owners = new Map(
    [...files].flatMap(([path, text]) =>
      named(text, /CREATE (?:VIRTUAL )?TABLE (\w+)/g).map((table) => [
        `${featureOf(path)} ${table}`,
        table,
      ]),
    ),
  );
  const tables = new Set(owners.values());
  return [...files].flatMap(([path, text]) =>
    [...new Set(named(text, /\b(?:FROM|JOIN|INTO|UPDATE) (\w+)/g))]
      .filter((table) => tables.has(table) && !owners.has(`${featureOf(path)} ${table}`))
      .map((table) => `${path} uses ${table}`),
  );
}

test('no subfolders of a feature import each other in a circle', () => {
  const circle = new Map([
    ['f/a/x.ts', "import '../b/y'"],
    ['f/b/y.ts', "import type { X } from '../a/x'"],
    ['f/c/z.ts', "import '../a/x'"],
  ]);
  expect(foldersInCycles(circle)).toEqual(['f/a', 'f/b']);
  expect(foldersInCycles(sources)).toEqual([]);
});

test("a feature's tables are used by that feature alone", () => {
  const trespass = new Map([
    ['f/a.ts', 'CREATE TABLE t; SELECT 1 FROM t'],
    ['g/a.ts', 'SELECT 1 FROM t'],
  ]);
  expect(foreignTables(trespass)).toEqual(['g/a.ts uses t']);
  expect(foreignTables(sources)).toEqual([]);
});

test('operations are declared in the operations folder of their feature', () => {
  const declaring = [...sources]
    .filter(([path, text]) => featureOf(path) !== 'server' && /^ +effect: '\w+',$/m.test(text))
    .map(([path]) => path);
  expect(declaring).toContain('notes/operations/remember.ts');
  expect(declaring.filter((path) => path.split('/')[1] !== 'operations')).toEqual([]);
});
