import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';

const dist = join(import.meta.dirname, '../dist');

/**
 * Leaves bytecode beside the built programs, for this Node or for an Electron. It never throws:
 * without it they only start later.
 */
export async function precompile(runtime = process.execPath) {
  const script = 'require(process.argv[1]).writeCodeCaches(process.argv[2])';
  const paths = [join(dist, 'code-cache.js'), join(dist, 'code')];
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1', NODE_OPTIONS: '' };
  try {
    await promisify(execFile)(runtime, ['--eval', script, ...paths], { env, windowsHide: true });
  } catch (error) {
    console.warn(`Cairn will start without its code cache: ${error.message}`);
  }
}
