const CONDITIONAL = /^[ \t]*#[ \t]*if\b/m;
const DIRECTIVE = /^\s*#\s*(if|elif|else|endif)\b/;
/** The end of a line after which a whole statement or member can begin. */
const BOUNDARY = /(^|[;{}\]])\s*(\/\/.*)?$/;

/**
 * The grammar takes `#if` only around whole statements and members, so directives are blanked.
 * Later branches are kept, unless the directive splits a statement or a member.
 */
export function withFirstBranches(text: string): string {
  if (!CONDITIONAL.test(text)) return text;
  const open: { isSkipping: boolean; depth: number; isMidway: boolean }[] = [];
  let depth = 0;
  let lastCode = '';
  const lines = text.split('\n').map((line) => {
    const directive = DIRECTIVE.exec(line)?.[1];
    const innermost = open.at(-1);
    if (directive === 'if')
      open.push({ isSkipping: false, depth, isMidway: !BOUNDARY.test(lastCode) });
    else if (directive === 'endif') open.pop();
    else if (directive && innermost) {
      innermost.isSkipping ||=
        innermost.isMidway || depth !== innermost.depth || !BOUNDARY.test(lastCode);
    }
    if (directive || open.some(({ isSkipping }) => isSkipping)) return '';
    if (!/^\s*(\/\/|#|$)/.test(line)) {
      lastCode = line;
      depth += line.split('{').length - line.split('}').length;
    }
    return line;
  });
  return lines.join('\n');
}
