import { realpath } from 'node:fs/promises';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { z } from 'zod';
import type { Checkouts } from '../../../code';
import { CairnError } from '../../../platform/errors';
import { operationsUsing } from '../../../platform/registry/operation';
import type { SettingsStore } from '../../../platform/settings/store';

const defineOperation = operationsUsing<{ checkouts: Checkouts; settings: SettingsStore }>();

/** Opening one of these would run the file, or a script, rather than show it. */
const UNSAFE_PROTOCOLS = new Set(['file:', 'javascript:', 'data:', 'blob:']);

export const getEditorLink = defineOperation({
  name: 'get_editor_link',
  description: 'Gives the address that opens a file of a repository in the editor of editor_url.',
  audience: 'window',
  effect: 'reads',
  input: { file_path: z.string().min(1), line: z.int().min(1).default(1) },
  async run({ repo_id, file_path, line }, { checkouts, settings }, caller) {
    const { root } = await checkouts.open({ repo_id }, caller);
    return { url: editorUrl(settings.current.editor_url, await fileInside(root, file_path), line) };
  },
  toText: ({ url }) => url,
});

async function fileInside(root: string, filePath: string): Promise<string> {
  const path = await realpath(resolve(root, filePath)).catch(() => {
    throw new CairnError(
      'not_found',
      `${filePath} is not in ${root}.`,
      'It may have been moved or deleted. Search for the symbol again.',
    );
  });
  const fromRoot = relative(root, path);
  if (fromRoot.split(sep)[0] !== '..' && !isAbsolute(fromRoot)) return path;
  throw new CairnError(
    'forbidden',
    `${filePath} is outside ${root}.`,
    'Cairn opens only files inside an indexed folder.',
  );
}

function editorUrl(template: string, path: string, line: number): string {
  // The colon stays for the sake of a Windows drive.
  const encoded = path.split(sep).map(encodeURIComponent).join('/').replaceAll('%3A', ':');
  const url = template
    // In `vscode://file/{path}`, the slash before the path is also the path's own first one.
    .replace(/(?<!\/)\/(?=\{path\})/, encoded.startsWith('/') ? '' : '/')
    .replaceAll('{path}', encoded)
    .replaceAll('{line}', String(line));
  const protocol = URL.canParse(url) ? new URL(url).protocol : '';
  // One letter and a colon is a Windows drive, not a scheme.
  if (protocol.length > 2 && !UNSAFE_PROTOCOLS.has(protocol)) return url;
  throw new CairnError(
    'invalid_params',
    `The editor_url setting, ${template}, is not an editor's address.`,
    'Set it in settings.json to something like vscode://file/{path}:{line}.',
  );
}
