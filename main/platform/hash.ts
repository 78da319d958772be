export const FNV_BASIS = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;

/** FNV-1a in 32 bits, with a shift that spreads the last characters too. History stores these, so they never change. */
export function fnv(text: string, seed = FNV_BASIS): number {
  let hash = seed;
  for (let at = 0; at < text.length; at++) hash = fnvStep(hash, text.charCodeAt(at));
  return hash;
}

export function fnvStep(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, FNV_PRIME);
  return product ^ (product >>> 15);
}
