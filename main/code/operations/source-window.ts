import { fitting } from '../../platform/budget';
import { CairnError } from '../../platform/errors';
import { maskSecrets } from '../../platform/secrets';
import { decodingWarning, REPLACEMENT } from '../../platform/text';
import { readSourceText } from '../files/source-file';
import { currentFile, currentSymbol } from '../graph/naming/current';
import { defineQuery, runQuery, type Query } from '../graph/reading/query';
import type { SourceWindow } from '../graph/results';
import { windowInput, windowOf, type Subject, type WindowRequest } from '../graph/source-window';
import { ANSWER_CHARACTERS, answerText, spanOf, symbolLine } from '../graph/text';

const MAX_SHOWN_LINE_LENGTH = 2000;

export const getSourceWindow = defineQuery({
  name: 'get_source_window',
  description:
    "Use instead of reading a whole file: one symbol's source, or a range of lines, as the " +
    'file is now.',
  audience: 'core',
  effect: 'reads',
  input: windowInput,
  run: (request, services, caller): Promise<SourceWindow> =>
    runQuery(request, services, caller, async (query) => {
      const subject = await subjectOf(query, request);
      return { ...windowOf(subject, request), warning: warningFor(query, subject) };
    }),
  toText(window, request) {
    const { start_line, symbol, file_path, total_lines } = window;
    const isSized = request.limit !== undefined || request.end_line !== undefined;
    const numbered = window.source
      .split('\n')
      .map((line, index) => `${start_line + index}\t${isSized ? line : shortened(line)}`);
    const shown = fitting(numbered, isSized ? Infinity : ANSWER_CHARACTERS);
    const end_line = start_line + shown.length - 1;
    const wanted = window.continues_to ?? window.end_line;
    const more = `Showing ${shown.length} of ${wanted - start_line + 1} lines.`;
    return answerText(window, [
      ...(window.warning ? [`Warning: ${window.warning}`] : []),
      symbol
        ? symbolLine(symbol)
        : `${file_path} ${spanOf({ start_line, end_line })} of ${total_lines}`,
      ...shown,
      ...(end_line < wanted
        ? [`${more} For more, pass start_line ${end_line + 1} or raise limit.`]
        : []),
    ]);
  },
});

async function subjectOf(query: Query, { symbol, file_path }: WindowRequest): Promise<Subject> {
  if (symbol !== undefined) {
    const { node, text } = await currentSymbol(query, symbol, file_path);
    return { file_path: node.file.path, symbol: node.symbol, text };
  }
  if (file_path !== undefined) {
    const { file, text } = await currentFile(query, file_path);
    return { file_path: file.path, text };
  }
  const fix = 'Give "symbol", or "file_path" with "start_line" and "end_line".';
  throw new CairnError('invalid_params', 'Nothing says what to read.', fix, { field: 'symbol' });
}

function warningFor({ checkout }: Query, { file_path, text }: Subject): string | undefined {
  const file = text.includes(REPLACEMENT) && readSourceText(checkout.root, file_path, Infinity);
  return file && 'bytes' in file ? decodingWarning(file.bytes, file_path) : undefined;
}

function shortened(line: string): string {
  const more = line.length - MAX_SHOWN_LINE_LENGTH;
  if (more <= 0) return line;
  return `${maskSecrets(line).slice(0, MAX_SHOWN_LINE_LENGTH)}… (${more} more characters: pass end_line)`;
}
