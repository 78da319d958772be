import { join } from 'node:path';
import { packageRoot } from '../../native/package-root';
import { version } from '../../package.json';

export const VERSION: string = version;

/** The path of a file that `npm run build` puts in `dist/`. */
export function builtPath(...segments: string[]): string {
  return join(packageRoot, 'dist', ...segments);
}

export function assetPath(...segments: string[]): string {
  return join(packageRoot, 'assets', ...segments);
}
