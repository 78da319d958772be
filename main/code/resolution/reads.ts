/**
 * Whatever the resolver looks up is noted as a 32-bit hash, and a change to the project gives the
 * hashes that it affects. A collision only means that a file is resolved once more than needed.
 */

const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

function hash(text: string, seed: number): number {
  let value = Math.imul(seed ^ 0xff, FNV_PRIME);
  for (let index = 0; index < text.length; index++) {
    value = Math.imul(value ^ text.charCodeAt(index), FNV_PRIME);
  }
  // Thirty bits stay a small integer in V8, which keeps sets of them quick.
  return (value ^ (value >>> 15)) & 0x3fffffff;
}

export const readOf = {
  /** Whether the file exists, and what it says if it is a manifest. */
  file: (path: string): number => hash(path, FNV_OFFSET),
  /** The declarations of one name in one file, given `readOf.file` of that file. */
  name: (file: number, name: string): number => hash(name, file),
  /** Which files provide a key. */
  providers: (key: string): number => hash(key, FNV_OFFSET + 1),
  /** Whether any does. */
  key: (key: string): number => hash(key, FNV_OFFSET + 2),
};
