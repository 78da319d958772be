import { lstat, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { recordsOf, tryGit } from '../../../../platform/git/run-git';
import { decodeText, lineAt } from '../../../../platform/text';
import { clipped, oneLine } from '../../../../platform/wording';
import { shareIn, stemPrefixOf, termsOf } from '../../../../search';
import { STORE_PATH } from '../store/location';

export interface DocPassage {
  file_path: string;
  line: number;
  text: string;
}

const DOCUMENT = /\.(?:md|mdx|markdown|rst|adoc|txt)$|(?:^|\/)readme$/i;
const MAX_DOCUMENTS = 2000;
const MAX_DOCUMENT_BYTES = 512 * 1024;
/** A longer stretch has most words of any fact somewhere. */
const PASSAGE = /(?:^.*\S.*\n?){1,8}/gm;
const LEAST_SHARE = 0.6;
const LEAST_TERMS = 3;
const MAX_PASSAGES = 3;

/** The passages of a project's documents that have most of a fact's words. */
export async function passagesStating(project: string, fact: string): Promise<DocPassage[]> {
  const terms = termsOf(fact);
  if (terms.length < LEAST_TERMS) return [];
  // Looking for the bare letters is far quicker, and rules out nearly everything.
  const mayState = (text: string): boolean => {
    const lower = text.toLowerCase();
    const found = terms.filter(({ text }) => lower.includes(stemPrefixOf(text)));
    return found.length >= terms.length * LEAST_SHARE;
  };
  const found: [share: number, DocPassage][] = [];
  for (const file_path of await documentsIn(project)) {
    const whole = await textOf(join(project, file_path));
    for (const { 0: passage, index } of mayState(whole) ? whole.matchAll(PASSAGE) : []) {
      const share = mayState(passage) ? shareIn(passage, terms) : 0;
      if (share < LEAST_SHARE) continue;
      const line = lineAt(whole, index);
      found.push([share, { file_path, line, text: clipped(oneLine(passage), 300) }]);
    }
  }
  return found
    .sort(([a], [b]) => b - a)
    .slice(0, MAX_PASSAGES)
    .map(([, passage]) => passage);
}

async function documentsIn(project: string): Promise<string[]> {
  const listed = await tryGit(project, [
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
  ]);
  const inDocs = async (): Promise<string[]> =>
    (await readdir(join(project, 'docs')).catch(() => [])).map((name) => `docs/${name}`);
  const paths = listed ? recordsOf(listed) : [...(await readdir(project)), ...(await inDocs())];
  return paths
    .filter((path) => DOCUMENT.test(path) && !path.startsWith(STORE_PATH))
    .slice(0, MAX_DOCUMENTS);
}

async function textOf(path: string): Promise<string> {
  try {
    const file = await lstat(path);
    return file.isFile() && file.size <= MAX_DOCUMENT_BYTES ? decodeText(await readFile(path)) : '';
  } catch {
    // A document that is gone or off limits states nothing.
    return '';
  }
}
