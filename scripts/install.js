import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { buildAddon } from './addon.js';
import { keepPackages } from './keep-packages.js';
import { precompile } from './precompile.js';

const projectRoot = join(import.meta.dirname, '..');
const isCheckout = existsSync(join(projectRoot, 'main'));

await buildAddon();

// These come whole from the registry, but their install scripts go on to make what Cairn does not
// use: CUDA, tree-sitter's command, a binding. Where that fails, npm removes them as it ends.
// A checkout turns those scripts off with `allowScripts`, which a dependency cannot do.
if (!isCheckout) {
  const unused = ['onnxruntime-web', 'tree-sitter-cli'];
  keepPackages(
    ['@huggingface/transformers', 'tree-sitter-swift', 'tree-sitter-dart-orchard'],
    projectRoot,
    unused,
  );
  await precompile();
}
