import type { ManifestFacts, ManifestLanguage } from '../language';
import { folderOf, joinPath } from '../paths';

export const MODULE_KEY = 'go-module:';

/** What `go.mod` or `go.work` says. Folders are relative to the checkout. */
export interface GoManifest {
  module?: string;
  /** Modules that `replace` finds in a folder. */
  replaced: [module: string, folder: string][];
  /** The folders of a workspace's modules. */
  used: string[];
}

export const manifestLanguages: ManifestLanguage[] = [
  {
    id: 'go.mod',
    family: 'go',
    isManifest: true,
    paths: /(^|\/)go\.(mod|work)$/,
    read(text: string, path: string): ManifestFacts {
      const manifest: GoManifest = { replaced: [], used: [] };
      for (const [verb, first = '', ...rest] of directivesIn(text)) {
        if (verb === 'module') manifest.module = first;
        if (verb === 'use') manifest.used.push(joinPath(folderOf(path), first));
        const target = rest[rest.indexOf('=>') + 1]?.replaceAll('\\', '/') ?? '';
        if (verb === 'replace' && /^\.\.?(\/|$)/.test(target)) {
          manifest.replaced.push([first, joinPath(folderOf(path), target)]);
        }
      }
      if (manifest.module) return { manifest, provides: [MODULE_KEY + manifest.module] };
      const problems = path.endsWith('.mod') ? [{ line: 1, message: 'No module directive' }] : [];
      return { manifest, problems };
    },
  },
];

/** Each directive as its words. A line in a block gets the block's verb. */
function* directivesIn(text: string): Generator<string[]> {
  let block: string[] = [];
  for (const line of text.split('\n')) {
    const tokens = line.replace(/\/\/.*/, '').match(/"[^"]*"|[()]|[^\s()]+/g) ?? [];
    const parts = tokens.map((token) => token.replace(/^["`]|["`]$/g, ''));
    if (parts.at(-1) === '(') block = parts.slice(0, 1);
    else if (parts[0] === ')') block = [];
    else if (parts.length > 0) yield [...block, ...parts];
  }
}
