import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, posix, sep } from 'node:path';
import { describe, expect, test } from 'vitest';
import { packageRoot } from '../native/package-root';
import { sourceFacts } from './support/source-facts';

/** Each layer may import the ones listed for it, and whatever those may import. */
const LAYERS = {
  native: [],
  'main/platform': ['native'],
  'main/search': ['main/platform'],
  'main/code': ['main/search'],
  'main/history': ['main/code'],
  'main/sessions': ['main/history'],
  'main/notes': ['main/sessions'],
  'main/work': ['main/notes'],
  'main/fleet': ['main/notes'],
  'main/agents': ['main/platform'],
  'main/engine': ['main/work', 'main/fleet', 'main/agents'],
  'main/server': ['main/engine'],
  'main/demo': ['main/engine'],
  'main/cli': ['main/server', 'main/demo'],
  'main/desktop': ['main/server'],
  preload: [],
  renderer: [],
};

/** Others import these only through `index.ts`, or `lite.ts` where a quick start matters. */
const FEATURES = ['search', 'code', 'history', 'sessions', 'notes', 'work', 'fleet', 'agents'].map(
  (name) => `main/${name}`,
);

const TRANSPORTS = ['main/server', 'main/cli', 'main/desktop'];

/** These run in a sandbox: they have no Node, and take only types from the other layers. */
const SANDBOXED = ['preload', 'renderer'];

/** Modules that only some folders may know. With `anyType`, their types are free to all. */
const RESERVED = [
  { module: /^electron(\/|$)/, folders: ['main/desktop', 'preload'] },
  { module: /^(hono|@hono|@modelcontextprotocol|ws|commander)(\/|$)/, folders: TRANSPORTS },
  { module: /^(node:)?(https|http2|net)$/, folders: TRANSPORTS },
  // Waking serves nothing. It must never use a proxy, which `fetch` cannot promise.
  { module: /^(node:)?http$/, folders: [...TRANSPORTS, 'main/fleet/agents/waking.ts'] },
  { module: /^(better-sqlite3|(web-)?tree-sitter)/, folders: ['native'], anyType: true },
  {
    module: /^native\/(kernel|addon-parser|wasm-parser)$/,
    folders: ['native', 'main/code/parsing'],
    anyType: true,
  },
];

/** Where the system's time may be read. Everything else is handed a Clock. */
const SYSTEM_TIME = ['main/platform/clock.ts', ...TRANSPORTS, ...SANDBOXED];

const within = (path, folders) => folders.find((folder) => `${path}/`.startsWith(`${folder}/`));
const layerOf = (path) => within(path, Object.keys(LAYERS));
const reaches = (from, to) => from === to || LAYERS[from].some((below) => reaches(below, to));

function mayImport(path: string, { specifier, typeOnly }) {
  const relative = specifier.startsWith('.');
  const target = relative ? posix.join(posix.dirname(path), specifier) : specifier;
  const reserved = RESERVED.find(({ module }) => module.test(target));
  if (reserved && !within(path, reserved.folders) && !(reserved.anyType && typeOnly)) return false;

  const sandboxed = within(path, SANDBOXED);
  if (!relative) return !(sandboxed && isBuiltin(specifier));
  if (target === 'package.json' || within(target, ['assets'])) return true;
  const targetLayer = layerOf(target);
  if (!targetLayer) return false;
  const isInside = FEATURES.includes(targetLayer) && targetLayer !== layerOf(path);
  if (isInside && ![targetLayer, `${targetLayer}/lite`].includes(target)) return false;
  return reaches(layerOf(path), targetLayer) || Boolean(sandboxed && typeOnly);
}

function violationsIn(path: string, text: string): string[] {
  if (!layerOf(path)) return [`${path} is in no layer`];
  const { imports, timeUses } = sourceFacts(path, text);
  const forbidden = imports.filter((each) => !mayImport(path, each));
  return [
    ...forbidden.map(({ specifier }) => `${path} imports ${specifier}`),
    ...(within(path, SYSTEM_TIME) ? [] : timeUses.map((use) => `${path} uses ${use}`)),
  ];
}

test('the source keeps to its layers and its clock', () => {
  const paths = readdirSync(packageRoot)
    .filter((name) => name === 'main' || name in LAYERS)
    .flatMap((top) =>
      readdirSync(join(packageRoot, top), { recursive: true }).map((name) => join(top, name)),
    )
    .map((path) => path.replaceAll(sep, '/'))
    .filter((path) => /\.(ts|js|svelte)$/.test(path) && !/\.config\.\w+$/.test(path));
  expect(paths).toContain('main/platform/clock.ts');
  const read = (path) => readFileSync(join(packageRoot, path), 'utf8');
  expect(paths.flatMap((path) => violationsIn(path, read(path)))).toEqual([]);
});

test('whatever starts a process hides its console window', () => {
  const main = join(packageRoot, 'main');
  const starters = readdirSync(main, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => ({ name, text: readFileSync(join(main, name), 'utf8') }))
    .filter(({ text }) => /^import \{[^}]*\} from 'node:child_process'/m.test(text));
  const flashing = starters.filter(({ text }) => !text.includes('windowsHide'));
  expect(starters.length).toBeGreaterThan(0);
  expect(flashing.map(({ name }) => name)).toEqual([]);
});

describe('the check', () => {
  test.each([
    ['native/a.ts', "import { a } from '../main/platform/log'"],
    ['main/platform/a.ts', "import type { A } from '../code'"],
    ['main/search/a.ts', "export * from '../code'"],
    ['main/code/deep/a.ts', "await import('../../engine/engine')"],
    ['main/code/a.ts', "type A = import('../history').A"],
    ['main/notes/a.ts', "import '../fleet'"],
    ['main/cli/a.ts', "import '../desktop/a'"],
    ['main/cli/a.ts', "require('electron')"],
    ['main/code/a.ts', "import '../../test/support/scratch'"],
    ['main/code/a.ts', "import type { Context } from 'hono'"],
    ['main/engine/a.ts', "import { request } from 'node:http'"],
    ['main/engine/a.ts', "import { loadKernel } from '../../native/kernel'"],
    ['main/code/a.ts', "import Sqlite from 'better-sqlite3'"],
    ['preload/a.ts', "import 'node:events'"],
    ['renderer/a.ts', "import { type A } from '../main/engine/a'"],
    ['renderer/A.svelte', `<script generics="T extends A<B>">import '../main/code'</script>`],
    ['main/history/a.ts', "import type { A } from '../code/graph/a'"],
    ['main/unlisted/a.ts', ''],
    ['main/code/a.ts', 'Date.now()'],
    ['main/history/a.ts', 'new Date()'],
    ['main/fleet/a.ts', 'globalThis.setInterval(tick, 1)'],
    ['main/engine/a.ts', "import { setTimeout as sleep } from 'node:timers/promises'"],
  ])('refuses %s: %s', (path, text) => {
    expect(violationsIn(path, text)).toHaveLength(1);
  });

  test.each([
    ['main/fleet/a.ts', "import { a } from '../code'; import '../../native/sqlite'"],
    ['main/desktop/a.ts', "import 'electron'; import '../server/a'; setTimeout(quit, 1)"],
    ['main/code/a.ts', "import type { Kernel } from '../../native/kernel'"],
    ['main/code/a.ts', "// import 'electron'\nconst a = 'Date.now()'; new Date(clock.now())"],
    ['renderer/A.svelte', "<script lang='ts'>import type { A } from '../main/code'</script>"],
  ])('allows %s: %s', (path, text) => {
    expect(violationsIn(path, text)).toEqual([]);
  });
});
