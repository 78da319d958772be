import { createHash } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { maskSecrets } from '../../platform/secrets';

/** A source as it is stored. */
export interface PackedSource {
  digest: string;
  bytes: Uint8Array;
  docLines: number | null;
}

/** `doc` is the comment above it, where that is known. */
export function packSource(source: string, doc?: string[]): PackedSource {
  const text = [...(doc ?? []), source].join('\n');
  const docLines = doc?.length ?? null;
  return { digest: digestOf(doc ? `${docLines} ${text}` : text), bytes: pack(text), docLines };
}

/** A file's text as it is stored. */
export function packFile(text: string): Uint8Array {
  return pack(maskSecrets(text));
}

export function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('base64url').slice(0, 22);
}

export function pack(text: string): Uint8Array {
  // zlib gives a view of a far larger buffer, all of which would be copied between threads.
  return new Uint8Array(deflateRawSync(text));
}

export function unpack(bytes: Uint8Array): string {
  // The usual buffer of 16 KB takes longer to allocate than a function takes to inflate.
  return inflateRawSync(bytes, { chunkSize: Math.max(1024, bytes.length * 6) }).toString();
}

/** The id that git gives this text, when it is stored as UTF-8 with plain line ends. */
export function blobIdOf(text: string): string {
  const heading = `blob ${Buffer.byteLength(text)}\0`;
  return createHash('sha1').update(heading).update(text).digest('hex');
}
