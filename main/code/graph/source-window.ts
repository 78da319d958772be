import { z } from 'zod';
import { CairnError } from '../../platform/errors';
import { maskAcrossLines } from '../../platform/secrets';
import { counted } from '../../platform/wording';
import { pathInput, symbolInput } from './naming/lookup';
import type { SourceWindow } from './results';

const USUAL_LINES = 400;
export const windowInput = {
  ...symbolInput,
  symbol: symbolInput.symbol.optional(),
  file_path: pathInput.optional().describe('The file to read, or one that narrows symbol.'),
  start_line: z.int().min(1).optional(),
  end_line: z.int().min(1).optional(),
  context: z.int().min(0).default(0).describe('Lines to add before and after.'),
  limit: z.int().min(1).optional().describe(`The most lines to give. ${USUAL_LINES} by default.`),
};
export type WindowRequest = z.output<z.ZodObject<typeof windowInput>>;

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
  const lines = maskAcrossLines(text).split('\n');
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

function checkRange(first: number, last: number, total: number): void {
  if (first <= Math.min(last, total)) return;
  const message =
    first > total
      ? `start_line ${first} is past the end of the file, which has ${counted(total, 'line')}.`
      : `The window would end at line ${last}, before its start at line ${first}.`;
  const fix = `Give "start_line" from 1 to ${Math.min(last, total)}.`;
  throw new CairnError('invalid_params', message, fix, { field: 'start_line' });
}
