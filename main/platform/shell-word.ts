/** `word` as one argument for `sh`. */
export function shellWord(word: string): string {
  return isPlainWord(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** Whether no shell would change it. */
export function isPlainWord(word: string): boolean {
  return /^[\w./:=@-]+$/.test(word);
}
