const VOWELS = /[aeiou]/g;

/**
 * Corrects the typos that seldom make another word: two letters swapped, and in longer words a letter
 * left out or doubled, or a wrong vowel. Any single edit would turn "crush" into "crash".
 */
export function typoCorrector(known: ReadonlySet<string>): (word: string) => string {
  const meant = new Map<string, string>();
  for (const word of known) {
    for (const typo of typosOf(word)) if (!meant.has(typo)) meant.set(typo, word);
  }
  return (word) => {
    if (known.has(word)) return word;
    return meant.get(word) ?? meant.get(withoutVowels(word)) ?? word;
  };
}

function* typosOf(word: string): Generator<string> {
  for (let at = 1; at < word.length; at++) {
    const [before, letter, after] = [word.slice(0, at), word[at]!, word.slice(at + 1)];
    if (after !== '') yield before + after[0] + letter + after.slice(1);
    if (word.length >= 6 && after !== '') yield before + after;
    if (word.length >= 5) yield before + letter + letter + after;
  }
  if (word.length >= 9) yield withoutVowels(word);
}

function withoutVowels(word: string): string {
  return word.replace(VOWELS, '*');
}
