import { loadAddon } from './addon-parser';
import { kernelInUse } from './kernel-choice';

/** Gives the system the pages that C's allocator holds free. It loads no grammar, so it is safe. */
export function trimHeaps(): void {
  if (kernelInUse() === 'native') loadAddon()?.trimHeaps();
}
