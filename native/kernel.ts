import { loadAddon, nativeParser } from './addon-parser';
import { GRAMMARS, type Grammar, type GrammarName } from './grammars';
import { kernelInUse, type KernelName } from './kernel-choice';
import type { SyntaxTree } from './syntax-tree';

export type { GrammarName, KernelName };

export type Parse = (text: string) => SyntaxTree;

export interface Kernel {
  name: KernelName;
  /** Loads the grammar on first use. */
  parser(grammar: GrammarName): Promise<Parse>;
}

/** A grammar can crash its process, so only parser processes and tests load a kernel. */
export function loadKernel(preferred: KernelName = kernelInUse()): Promise<Kernel> {
  const addon = preferred === 'native' ? loadAddon() : undefined;
  const parsers = new Map<GrammarName, Promise<Parse>>();

  const load = async (grammar: Grammar): Promise<Parse> =>
    (addon && nativeParser(addon, grammar)) ?? (await import('./wasm-parser')).wasmParser(grammar);

  return Promise.resolve({
    name: addon ? 'native' : 'wasm',
    parser(name) {
      const parser = parsers.get(name) ?? load(GRAMMARS[name]);
      parsers.set(name, parser);
      return parser;
    },
  });
}
