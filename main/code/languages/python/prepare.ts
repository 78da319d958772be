const LONG_RUN = /^(?:[ \t]*(?:#.*)?\r?\n){500,}/gm;

/**
 * At each comment in a block, the grammar looks ahead to the next statement, so a long run of
 * comments takes quadratic time. A line that could close a string is kept.
 */
export function withoutLongComments(text: string): string {
  return text.replace(LONG_RUN, (run) => run.replace(/^[ \t]*#(?!.*(?:"""|''')).*/gm, ''));
}
