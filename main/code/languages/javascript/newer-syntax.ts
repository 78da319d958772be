const VARIANCE = /(?<=[<,]\s{0,40})(?:in out|in|out)(?= +[A-Z_]\w*(?:\s*[,>=]| extends))/g;
const TYPE_ONLY_STAR = /(?<=\bexport )type(?= +\*)/g;

/** Blanks out the TypeScript that the grammar does not know, none of which affects the graph. */
export function withoutNewerSyntax(text: string): string {
  const blank = (match: string): string => ' '.repeat(match.length);
  return text.replace(VARIANCE, blank).replace(TYPE_ONLY_STAR, blank);
}
