import { readQuery, rootOf, wordsOf } from '../../../search';

/** The telling words of a question or a fact, each as its rough stem. */
export function termsOf(text: string): string[] {
  return [...new Set(readQuery(text).terms.map(rootOf))];
}

/** Those of `terms` that a text has, in some form. */
export function termsIn(text: string, terms: readonly string[]): string[] {
  const roots = ` ${wordsOf(text).map(rootOf).join(' ')} `;
  return terms.filter((term) => roots.includes(` ${term} `));
}

export function shareIn(text: string, terms: readonly string[]): number {
  return terms.length === 0 ? 0 : termsIn(text, terms).length / terms.length;
}
