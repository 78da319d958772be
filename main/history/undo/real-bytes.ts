import { hashOf } from '../../code';
import { MASK, maskedValuesIn, type MaskedValue } from '../../platform/secrets';
import { decodeText } from '../../platform/text';
import { textsOf } from '../restore/unmasking';
import { bytesOf, exactTextOf } from '../store/contents';

const MOST_TRIES = 500;

/**
 * A stored file with its credentials put back, from the file as it is or from git. The hash, which
 * is that of the real bytes, tells which values are the right ones. Undefined if none are.
 */
export async function realBytes(
  stored: Buffer,
  { root, path, hash }: { root: string; path: string; hash: string },
  present: Buffer | undefined,
): Promise<Buffer | undefined> {
  if (hashOf(path, stored) === hash) return stored;
  const { text, encoding } = exactTextOf(stored);
  const wanted = maskedValuesIn(text);
  const known: MaskedValue[] = [];
  for await (const source of textsOf(root, path, present ? decodeText(present) : '')) {
    const found = maskedValuesIn(source);
    if (found.length === 0) continue;
    known.push(...found);
    const inOrder = found.map(({ value }) => value);
    const choices = wanted.map(({ line }) => {
      const alike = known.filter((each) => each.line === line);
      return [...new Set((alike.length > 0 ? alike : known).map(({ value }) => value)), MASK];
    });
    let tries = 0;
    for (const values of withFirst(inOrder, combinationsOf(choices))) {
      let next = 0;
      const bytes = bytesOf({
        text: text.replaceAll(MASK, () => values[next++] ?? MASK),
        encoding,
      });
      if (hashOf(path, bytes) === hash) return bytes;
      if (++tries >= MOST_TRIES) break;
    }
  }
  return undefined;
}

function* withFirst<Item>(first: Item, rest: Iterable<Item>): Generator<Item> {
  yield first;
  yield* rest;
}

function* combinationsOf([first, ...rest]: string[][]): Generator<string[]> {
  if (!first) yield [];
  else
    for (const others of combinationsOf(rest)) for (const value of first) yield [value, ...others];
}
