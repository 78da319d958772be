import { counted } from '../../platform/wording';

/** Under 4,000 tokens, with room for code, which takes more tokens than prose. */
export const DEFAULT_ANSWER_CHARS = 14_000;

/** Clients refuse answers of more than about 25,000 tokens. */
const MAX_ANSWER_CHARS = 90_000;

/** A caller who gives one of these has chosen the answer's size. */
const SIZE_ARGUMENTS = ['limit', 'last_n', 'end_line', 'budget_tokens'];

const PAGING_ARGUMENTS = ['limit', 'offset'];
const ROOM_FOR_NOTE = 400;

interface Asked {
  input: object;
  /** The names of the tool's arguments. */
  takes: string[];
  answer?: { result: unknown };
}

/** Operations page their own answers. This catches the ones whose lines are too long or many. */
export function withinBudget(
  text: string,
  { input, takes, answer }: Asked = { input: {}, takes: [] },
): string {
  const isSized = SIZE_ARGUMENTS.some((name) => name in input);
  const budget = isSized ? MAX_ANSWER_CHARS : DEFAULT_ANSWER_CHARS;
  if (text.length <= budget) return text;

  const kept = startOf(text, budget - ROOM_FOR_NOTE);
  const total = (answer?.result as { total?: unknown } | null | undefined)?.total;
  const paging = PAGING_ARGUMENTS.filter((name) => takes.includes(name)).join(' and ');
  return [
    kept,
    `[Cut at line ${linesIn(kept)} of ${linesIn(text)} to save your context.` +
      (typeof total === 'number' ? ` There are ${counted(total, 'result')} in total.` : '') +
      ` For the rest, narrow the request${paging && ` or page it with ${paging}`}.` +
      ' In a shell, `cairn call` gives any answer whole.]',
  ].join('\n');
}

/** Ends at a line's end where one is near, and never inside a character. */
function startOf(text: string, length: number): string {
  const lineEnd = text.lastIndexOf('\n', length);
  if (lineEnd > length / 2) return text.slice(0, lineEnd);
  return text.slice(0, length).replace(/[\ud800-\udbff]$/, '');
}

function linesIn(text: string): number {
  return text.split('\n').length;
}
