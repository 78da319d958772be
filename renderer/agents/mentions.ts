export interface Stretch {
  text: string;
  /** Set where the text is an agent's name. */
  isAgent: boolean;
}

/** Cuts a sentence at each whole name of one of these agents. */
export function withMentions(sentence: string, agents: readonly string[]): Stretch[] {
  const named = agents.filter((agent) => sentence.includes(agent));
  if (named.length === 0) return [{ text: sentence, isAgent: false }];
  const longestFirst = named.sort((a, b) => b.length - a.length).map(escaped);
  const name = new RegExp(`(?<=^|\\s)(${longestFirst.join('|')})(?=$|\\s|'s|[.,:;](?:\\s|$))`);
  return sentence
    .split(name)
    .map((text, index) => ({ text, isAgent: index % 2 === 1 }))
    .filter(({ text }) => text !== '');
}

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
