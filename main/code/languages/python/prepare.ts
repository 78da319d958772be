const MIN_LINES = 500;
const LONG_RUN = new RegExp(String.raw`^(?:[ \t]*(?:#.*)?\r?\n){${MIN_LINES},}`, 'gm');

/**
 * At each comment in a block, the grammar looks ahead to the next statement, so a long run of
 * comments takes quadratic time. A line that could close a string is kept.
 */
export function withoutLongComments(text: string): string {
  // Counting is far quicker than the search, and spares nearly every file.
  if (text.split('#', MIN_LINES).length < MIN_LINES) return text;
  return text.replace(LONG_RUN, (run) => run.replace(/^[ \t]*#(?!.*(?:"""|''')).*/gm, ''));
}
