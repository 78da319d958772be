import { lstatSync, mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { packageRoot } from '../../../../native/package-root';
import { writeAtomically } from '../../../platform/atomic-write';
import { CairnError, messageOf } from '../../../platform/errors';
import { operationsUsing } from '../../../platform/registry/operation';

const IS_WINDOWS = process.platform === 'win32';
const NAME = IS_WINDOWS ? 'cairn.cmd' : 'cairn';
const MARK = 'Written by Cairn';

const defineOperation = operationsUsing<object>();

const getInstallation = defineOperation({
  name: 'get_installation',
  description: 'Says how this Cairn runs, and whether its command is installed for the user.',
  audience: 'window',
  effect: 'reads',
  input: {},
  run: installation,
  toText: ({ packaged }) => (packaged ? 'The packaged app.' : 'A checkout or an npm package.'),
});

const installCommand = defineOperation({
  name: 'install_command',
  description: "Puts the packaged app's cairn command in the user's own folder of programs.",
  audience: 'window',
  effect: 'writes',
  input: {},
  run() {
    const { packaged, command_path: path } = installation();
    if (!packaged) {
      const fix = 'In a checkout, `npm link` installs the command.';
      throw new CairnError('conflict', 'This is not the packaged app.', fix);
    }
    if (lstatSync(path, { throwIfNoEntry: false }) && !contentOf(path).includes(MARK)) {
      throw new CairnError('conflict', `${path} is another program's.`, 'Move it, and try again.');
    }
    try {
      mkdirSync(dirname(path), { recursive: true });
      writeAtomically(path, forwardingScript(), 0o755);
    } catch (error) {
      throw new CairnError('invalid_path', messageOf(error), `Make ${dirname(path)} writable.`);
    }
    return installation();
  },
  toText: ({ command_path }) => `Installed ${command_path}.`,
});

export const installationOperations = [getInstallation, installCommand];

function installation() {
  const folder = IS_WINDOWS
    ? join(homedir(), 'AppData', 'Local', 'Microsoft', 'WindowsApps')
    : join(homedir(), '.local', 'bin');
  const path = join(folder, NAME);
  return {
    packaged: packageRoot.endsWith('app.asar'),
    command_path: path,
    command_installed: contentOf(path) === forwardingScript(),
    on_path: (process.env.PATH ?? '').split(delimiter).includes(folder),
  };
}

function forwardingScript(): string {
  const launcher = join(dirname(packageRoot), 'bin', NAME);
  if (IS_WINDOWS) return `@rem ${MARK}\r\n@"${launcher.replaceAll('%', '%%')}" %*\r\n`;
  return `#!/bin/sh\n# ${MARK}\nexec '${launcher.replaceAll("'", "'\\''")}' "$@"\n`;
}

function contentOf(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}
