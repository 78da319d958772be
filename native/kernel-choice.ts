import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from './package-root';

export type KernelName = 'native' | 'wasm';

export const PLATFORM = `${process.platform}-${process.arch}`;

/** The build puts the addon here only once it has seen it load. */
export const ADDON_PATH = join(packageRoot, 'native', 'build', `kernel-${PLATFORM}.node`);

/** The kernel that parsers start with. It loads none, so any process may ask. */
export function kernelInUse(): KernelName {
  return process.env.CAIRN_KERNEL !== 'wasm' && existsSync(ADDON_PATH) ? 'native' : 'wasm';
}
