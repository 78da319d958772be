/** Whole files as history stores them: byte for byte, but for their credentials. */
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { hashOf } from '../../code';
import { maskSecrets } from '../../platform/secrets';
import { decodeText, decodesExactly, savedText } from '../../platform/text';
import type { PackedContent } from './writes';

const BOM = '\uFEFF';

/** A text that gives the same bytes again, whatever they are. */
export interface ExactText {
  text: string;
  encoding: 'utf8' | 'utf16le' | 'utf16be' | 'latin1';
}

export function exactTextOf(bytes: Buffer): ExactText {
  if (!decodesExactly(bytes)) return { text: bytes.toString('latin1'), encoding: 'latin1' };
  const encoding = bytes[0] === 0xff ? 'utf16le' : bytes[0] === 0xfe ? 'utf16be' : 'utf8';
  return { text: savedText(bytes), encoding };
}

export function bytesOf({ text, encoding }: ExactText): Buffer {
  return encoding === 'utf16be'
    ? Buffer.from(text, 'utf16le').swap16()
    : Buffer.from(text, encoding);
}

/** Nothing for a file in which a credential would get past the mask, as in broken UTF-16. */
export function packContent(path: string, given: Uint8Array): PackedContent[] {
  const real = Buffer.from(given);
  const { text, encoding } = exactTextOf(real);
  const masked = bytesOf({ text: maskSecrets(text), encoding });
  const read = decodeText(masked);
  if (read !== text && maskSecrets(read) !== read) return [];
  return [{ path, hash: hashOf(path, real), bytes: new Uint8Array(deflateRawSync(masked)) }];
}

export function unpackContent(packed: Uint8Array): Buffer {
  return inflateRawSync(packed);
}

/** The bytes that have this hash, if they are `text` saved in one of the usual ways. */
export function savedAs(path: string, text: string, hash: string): Buffer | undefined {
  for (const encoding of ['utf8', 'utf16le', 'utf16be'] as const) {
    for (const start of encoding === 'utf8' ? ['', BOM] : [BOM]) {
      for (const end of ['\n', '\r\n']) {
        const bytes = bytesOf({ text: start + text.replaceAll('\n', end), encoding });
        if (hashOf(path, bytes) === hash) return bytes;
      }
    }
  }
  return undefined;
}
