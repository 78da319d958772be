// The grammar lags behind TypeScript. These rewrites keep every line, and change no meaning.

const VARIANCE = /\b(?:in out|in|out) +(?=[A-Z_]\w*(?:\s*[,>=]| extends))/g;
const TYPE_ONLY_STAR = /\bexport type(?= +\*)/g;
const LINE_OF_TYPE_PARAMETERS = /\n[ \t]*<(?=[A-Z_\n]|const )/g;

export function prepareTsx(text: string): string {
  return text.replace(TYPE_ONLY_STAR, 'export').replace(VARIANCE, (keyword, offset: number) => {
    return /[<,]/.test(text[endOfCodeBefore(text, offset) - 1] ?? '') ? '' : keyword;
  });
}

export function prepareTypeScript(text: string): string {
  return separateSignatures(prepareTsx(text));
}

/** Without a semicolon, `<T>(x: T): T` would be read as type arguments of the line above. */
function separateSignatures(text: string): string {
  let separated = '';
  let copied = 0;
  for (const { index } of text.matchAll(LINE_OF_TYPE_PARAMETERS)) {
    const end = endOfCodeBefore(text, index);
    if (end < copied || !/[^=][\w>)\]}"']$/.test(text.slice(end - 2, end))) continue;
    if (/\b(function|class|interface|type) +\w+$/.test(lineUpTo(text, end))) continue;
    separated += `${text.slice(copied, end)};`;
    copied = end;
  }
  return separated + text.slice(copied);
}

/** Steps back over white space and comments. */
function endOfCodeBefore(text: string, offset: number): number {
  let end = offset;
  for (;;) {
    while (/\s/.test(text[end - 1] ?? '')) end--;
    const line = lineUpTo(text, end);
    const lineComment = line.search(/(^|\s)\/\//);
    if (line.endsWith('*/')) end = Math.max(0, text.lastIndexOf('/*', end - 4));
    else if (lineComment !== -1) end -= line.length - lineComment;
    else return end;
  }
}

function lineUpTo(text: string, end: number): string {
  return text.slice(text.lastIndexOf('\n', end - 1) + 1, end);
}
