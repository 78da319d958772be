/** A direction in a model's space, at one byte for each dimension. Its length means nothing. */
export type Vector = Int8Array;

export function toVector(values: Float32Array): Vector {
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  return Int8Array.from(values, (value) => Math.round((127 * value) / largest));
}

/** The cosine, from -1 to 1. */
export function similarity(a: Vector, b: Vector): number {
  return productOf(a, b) / (Math.sqrt(productOf(a, a) * productOf(b, b)) || 1);
}

export function productOf(a: Vector, b: Vector): number {
  let product = 0;
  // It stays within 32 bits, and saying so spares a check at each step.
  for (let at = 0; at < a.length; at++) product = (product + Math.imul(a[at]!, b[at]!)) | 0;
  return product;
}
