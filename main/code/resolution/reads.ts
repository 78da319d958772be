import { fnv, FNV_BASIS, fnvStep } from '../../platform/hash';

/**
 * Whatever the resolver looks up is noted as a 32-bit hash, and a change to the project gives the
 * hashes that it affects. A collision only means that a file is resolved once more than needed.
 */

function hash(text: string, seed: number): number {
  // Thirty bits stay a small integer in V8, which keeps sets of them quick.
  return fnv(text, fnvStep(seed, 0xff)) & 0x3fffffff;
}

export const readOf = {
  /** Whether the file exists, and what it says if it is a manifest. */
  file: (path: string): number => hash(path, FNV_BASIS),
  /** The declarations of one name in one file, given `readOf.file` of that file. */
  name: (file: number, name: string): number => hash(name, file),
  /** What the checkout's folder is called. */
  rootName: hash('', FNV_BASIS + 3),
  /** Which files provide a key. */
  providers: (key: string): number => hash(key, FNV_BASIS + 1),
  /** Whether any does. */
  key: (key: string): number => hash(key, FNV_BASIS + 2),
};
