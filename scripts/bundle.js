import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, transform } from 'esbuild';
import { precompile } from './precompile.js';

export const projectRoot = join(import.meta.dirname, '..');
const dist = join(projectRoot, 'dist');

/**
 * Each process and thread that Cairn starts, by the name of its file in `dist/`. These two host the
 * engine. They share its code, and load each part on first use.
 */
const hosts = { cli: 'main/cli/entry.ts', desktop: 'main/desktop/entry.ts' };

/** Each of these is one file, since a call from one file into another is slower. */
const workers = {
  analyst: 'main/engine/analyst-entry.ts',
  differ: 'main/history/diffing/entry.ts',
  eraser: 'main/engine/eraser-entry.ts',
  indexer: 'main/code/indexing/entry.ts',
  inspector: 'main/engine/recovery/inspector-entry.ts',
  parser: 'main/code/parsing/entry.ts',
};

/** These stay ES modules, as their libraries are written, and have no code cache. */
const libraryHosts = {
  converter: 'main/notes/authoring/ingest/conversion/entry.ts',
  embedder: 'main/search/embedding/entry.ts',
};

const INDEX_SOURCES = [
  'extraction',
  'files',
  'frameworks',
  'languages',
  'parsing',
  'resolution',
  'store',
]
  .map((name) => `main/code/${name}`)
  .concat('main/search');

/** Packages that load native or WebAssembly files from their own folders. */
const external = [
  'electron',
  'better-sqlite3*',
  'web-tree-sitter',
  '@huggingface/transformers',
  'bufferutil',
  'utf-8-validate',
];

// Bundled CommonJS packages still call `require` for Node's own modules.
const requireShim = `import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);`;

/** Half of zod is translations of its messages, which every start of the engine would compile. */
const englishZod = {
  name: 'english-zod',
  setup(bundler) {
    bundler.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    }));
  },
};

const shared = {
  absWorkingDir: projectRoot,
  bundle: true,
  format: 'esm',
  platform: 'node',
  mainFields: ['module', 'main'],
  target: 'node20',
  external,
  plugins: [englishZod],
};

/** The form in which main/platform/code-cache.ts runs a file. */
const asFunction = {
  format: 'cjs',
  platform: 'node',
  target: 'node20',
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': '__moduleUrl' },
  banner: '(function (module, require, __moduleUrl) { "use strict";',
  footer: '})',
};

/** Bundles the Node side. A few large files start several times faster than node_modules does. */
export async function bundleMain() {
  for (const folder of ['chunks', 'code']) {
    rmSync(join(dist, folder), { recursive: true, force: true });
  }
  mkdirSync(join(dist, 'code'), { recursive: true });
  // Node starts sooner without its loader of ES modules.
  writeFileSync(join(dist, 'package.json'), '{ "type": "commonjs" }\n');
  writeFileSync(join(dist, 'index-revision'), indexRevision());
  await Promise.all([
    bundlePrograms(hosts, { splitting: true }),
    bundlePrograms(workers),
    build({
      ...shared,
      entryPoints: ['main/platform/code-cache.ts'],
      outdir: dist,
      format: 'cjs',
      supported: asFunction.supported,
    }),
    build({
      ...shared,
      entryPoints: libraryHosts,
      outdir: dist,
      outExtension: { '.js': '.mjs' },
      chunkNames: 'chunks/[name]-[hash]',
      splitting: true,
      banner: { js: requireShim },
    }),
  ]);
  await precompile();
}

/** esbuild splits only ES modules, and V8 caches only scripts, so each file is converted after. */
async function bundlePrograms(entryPoints, options = {}) {
  const outdir = join(dist, 'code');
  const { outputFiles } = await build({ ...shared, ...options, entryPoints, outdir, write: false });
  await Promise.all(
    outputFiles.map(async ({ path, text }) => {
      writeFileSync(path, inAscii((await transform(text, asFunction)).code));
    }),
  );
  for (const name of Object.keys(entryPoints)) {
    const run = `require('./code-cache.js').runProgram(__dirname + '/code', '${name}.js');`;
    writeFileSync(join(dist, `${name}.js`), `#!/usr/bin/env node\n${run}\n`, { mode: 0o755 });
  }
}

/** V8 keeps each source, at two bytes a character if one regular expression has a wide one. */
function inAscii(code) {
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return code.replace(/[\u0080-\uffff]/g, escaped);
}

/** Any change to the code that fills the index makes an index from an earlier build start afresh. */
function indexRevision() {
  const hash = createHash('sha1');
  for (const folder of INDEX_SOURCES) {
    const names = readdirSync(join(projectRoot, folder), { recursive: true });
    for (const name of names.filter((each) => each.endsWith('.ts')).sort()) {
      hash.update(readFileSync(join(projectRoot, folder, name)));
    }
  }
  return hash.digest('hex');
}
