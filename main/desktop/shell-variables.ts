import { execFile } from 'node:child_process';
import { CONFIG_VARIABLES } from '../agents/lite';

const NAMES = ['PATH', ...CONFIG_VARIABLES];
const TIMEOUT_MS = 3000;

/**
 * What the user's shell sets for finding git and each agent's config. An app that the Finder starts
 * has none of it. A shell that fails or hangs gives nothing.
 */
export function shellVariables(env = process.env): Promise<Record<string, string>> {
  // A profile may print a greeting before the values, and a farewell after.
  const print = `printf '\\0%s' ${NAMES.map((name) => `"$${name}"`).join(' ')} ''`;
  const options = { env, timeout: TIMEOUT_MS, killSignal: 'SIGKILL', windowsHide: true } as const;
  return new Promise((resolve) => {
    execFile(env.SHELL || '/bin/zsh', ['-ilc', print], options, (_error, output) => {
      const values = output.split('\0').slice(1, -1);
      const pairs = NAMES.map((name, index) => [name, values[index] ?? ''] as const);
      resolve(Object.fromEntries(pairs.filter(([, value]) => value !== '')));
    }).stdin?.end();
  });
}
