import { hashOf } from '../../code';
import type { GitObjects } from '../../platform/git/objects';
import { decodeText } from '../../platform/text';
import type { Baseline } from '../store/baselines';
import { packContent, savedAs } from '../store/contents';
import { unpack } from '../store/packing';
import { UNREAD } from '../store/writes';
import type { Calls, FilePair, WholeFile } from './protocol';

/** The exact bytes on both sides of a save, packed. A baseline alone has lost line ends and encoding. */
export async function wholeFileOf(
  objects: GitObjects,
  { commit, stored }: Pick<Calls['wholeFiles']['input'], 'commit' | 'stored'>,
  { path, before, after }: FilePair,
): Promise<WholeFile> {
  const now = after && 'bytes' in after ? after : undefined;
  const contents = now && !stored.includes(now.hash) ? packContent(path, now.bytes) : [];
  if (now?.wasUnread) return { before: UNREAD, contents };
  if (!before || stored.includes(before.hash)) return { before: before?.hash ?? null, contents };

  const earlier =
    before.hash === ''
      ? await asGitWrote(objects, before, now?.bytes)
      : await withHash(objects, before, commit);
  return {
    before: earlier ? hashOf(path, earlier) : before.hash,
    contents: earlier ? [...contents, ...packContent(path, earlier)] : contents,
  };
}

async function withHash(
  objects: GitObjects,
  { path, hash, blob, text }: Baseline,
  commit: string | null,
): Promise<Buffer | undefined> {
  const kept = text && savedAs(path, unpack(text), hash);
  if (kept || commit === null) return kept ?? undefined;
  for (const name of [blob, `${commit}:./${path}`]) {
    const { bytes } = (await objects.blob(name)) ?? {};
    const found =
      bytes && (hashOf(path, bytes) === hash ? bytes : savedAs(path, decodeText(bytes), hash));
    if (found) return found;
  }
  return undefined;
}

/** It was saved over before it was seen. Git may have changed its line ends, which a save keeps. */
async function asGitWrote(
  objects: GitObjects,
  { blob }: Baseline,
  next: Uint8Array = new Uint8Array(),
): Promise<Buffer | undefined> {
  const { bytes } = (await objects.blob(blob)) ?? {};
  const [text, later] = [bytes?.toString('latin1') ?? '\r', Buffer.from(next).toString('latin1')];
  const isConverted = !text.includes('\r') && later.includes('\r\n') && !/(?<!\r)\n/.test(later);
  return isConverted ? Buffer.from(text.replaceAll('\n', '\r\n'), 'latin1') : bytes;
}
