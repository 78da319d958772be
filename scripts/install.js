import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { buildAddon } from './addon.js';
import { keepPackages } from './keep-packages.js';
import { precompile } from './precompile.js';

const projectRoot = join(import.meta.dirname, '..');
const isCheckout = existsSync(join(projectRoot, 'main'));

await buildAddon();

// Both come whole from the registry, but their install scripts go on to download tools that Cairn
// does not use: CUDA, and tree-sitter's command. Where that fails, npm removes them as it ends.
// A checkout turns those scripts off with `allowScripts`, which a dependency cannot do.
if (!isCheckout) {
  const unused = ['onnxruntime-web', 'tree-sitter-cli'];
  keepPackages(['@huggingface/transformers', 'tree-sitter-swift'], projectRoot, unused);
  await precompile();
}
