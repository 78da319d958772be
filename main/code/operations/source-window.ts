import { z } from 'zod';
import { fitting } from '../../platform/budget';
import { CairnError } from '../../platform/errors';
import { counted } from '../../platform/wording';
import { currentFile, currentSymbol } from '../graph/naming/current';
import { pathInput, symbolInput } from '../graph/naming/lookup';
import { defineQuery, runQuery, type Query } from '../graph/reading/query';
import type { SourceWindow } from '../graph/results';
import { ANSWER_CHARACTERS, answerText, spanOf, symbolLine } from '../graph/text';

const USUAL_LINES = 400;
const MAX_SHOWN_LINE_LENGTH = 2000;

const input = {
  ...symbolInput,
  symbol: symbolInput.symbol.optional(),
  file_path: pathInput.optional().describe('The file to read, or one that narrows symbol.'),
  start_line: z.int().min(1).optional(),
  end_line: z.int().min(1).optional(),
  context: z.int().min(0).default(0).describe('Lines to add before and after.'),
  limit: z.int().min(1).optional().describe(`The most lines to give. ${USUAL_LINES} by default.`),
};
export type WindowRequest = z.output<z.ZodObject<typeof input>>;

export const getSourceWindow = defineQuery({
  name: 'get_source_window',
  description:
    "Use instead of reading a whole file: one symbol's source, or a range of lines, as the " +
    'file is now.',
  audience: 'core',
  effect: 'reads',
  input,
  run: (request, services, caller): Promise<SourceWindow> =>
    runQuery(request, services, caller, async (query) =>
      windowOf(await subjectOf(query, request), request),
    ),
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

export type Subject = Pick<SourceWindow, 'file_path' | 'symbol'> & {
  text: string;
  /** Where the text begins, when the lines before are only its padding. */
  first_line?: number;
};

/** The lines of a file's text that a request asks for. */
export function windowOf(
  { text, first_line = 1, ...subject }: Subject,
  request: WindowRequest,
): Omit<SourceWindow, 'repo_id'> {
  const lines = text.split('\n');
  if (lines.length > 1 && lines.at(-1) === '') lines.pop();

  const first = request.start_line ?? subject.symbol?.start_line ?? 1;
  const last = request.end_line ?? subject.symbol?.end_line ?? lines.length;
  checkRange(first, last, lines.length);
  const start = Math.max(first_line, first - request.context);
  const wanted = Math.min(lines.length, last + request.context);
  const limit = request.limit ?? (request.end_line === undefined ? USUAL_LINES : Infinity);
  const end = Math.min(wanted, start + limit - 1);
  return {
    ...subject,
    source: lines.slice(start - 1, end).join('\n'),
    start_line: start,
    end_line: end,
    total_lines: lines.length,
    ...(end < wanted && { continues_to: wanted }),
  };
}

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

function checkRange(first: number, last: number, total: number): void {
  if (first <= Math.min(last, total)) return;
  const message =
    first > total
      ? `start_line ${first} is past the end of the file, which has ${counted(total, 'line')}.`
      : `The window would end at line ${last}, before its start at line ${first}.`;
  const fix = `Give "start_line" from 1 to ${Math.min(last, total)}.`;
  throw new CairnError('invalid_params', message, fix, { field: 'start_line' });
}

function shortened(line: string): string {
  const more = line.length - MAX_SHOWN_LINE_LENGTH;
  if (more <= 0) return line;
  return `${line.slice(0, MAX_SHOWN_LINE_LENGTH)}… (${more} more characters: pass end_line)`;
}
