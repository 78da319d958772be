import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

export const projectRoot = join(import.meta.dirname, '..');

/** Each process and thread that Cairn starts, by the name of its file in `dist/`. */
const entries = {
  analyst: 'main/engine/analyst-entry.ts',
  cli: 'main/cli/entry.ts',
  converter: 'main/brain/ingest/conversion/entry.ts',
  desktop: 'main/desktop/entry.ts',
  embedder: 'main/search/embedding/entry.ts',
  historian: 'main/history/reading/entry.ts',
  indexer: 'main/code/indexing/entry.ts',
  parser: 'main/code/parsing/entry.ts',
};

const INDEX_SOURCES = [
  'extraction',
  'http',
  'languages',
  'measures',
  'resolution',
  'search',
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

/** Bundles the Node side. A few large files start several times faster than node_modules does. */
export async function bundleMain() {
  rmSync(join(projectRoot, 'dist/chunks'), { recursive: true, force: true });
  await build({
    absWorkingDir: projectRoot,
    entryPoints: entries,
    outdir: 'dist',
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    mainFields: ['module', 'main'],
    target: 'node20',
    sourcemap: true,
    external,
    plugins: [englishZod],
    banner: { js: requireShim },
  });
  writeFileSync(join(projectRoot, 'dist/index-revision'), indexRevision());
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
