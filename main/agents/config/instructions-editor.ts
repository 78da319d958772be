import { lineEndOf } from '../../platform/text';
import { BLOCK_END, BLOCK_START, instructionsBlock } from '../instructions-block';
import { spelledLike, withBlock, withoutBlock } from './blocks';
import type { Editor, EditOf } from './edit';

type Instructions = EditOf<'instructions'>;

/** Stands for the command, which differs from one installation to the next. */
const ANY_COMMAND = '\0';

/** Cairn's block in an instructions file. Lines that the user wrote between its marks stay. */
export const instructions: Editor<Instructions> = {
  add(text, edit) {
    const block = blockIn(text);
    if (!block) return withBlock(text, edit.text);
    const lines = linesOf(text.slice(block.start, block.end));
    if (linesOf(edit.text).every((line) => line === '' || lines.includes(line))) return text;
    const theirs = linesBeside(edit, linesOf(inside(text.slice(block.start, block.end))));
    const written = spelledLike(text, [edit.text, ...theirs].join('\n'));
    return text.slice(0, block.start) + written + text.slice(block.end);
  },
  remove(text, edit) {
    const block = blockIn(text);
    if (!block) return text;
    const theirs = linesBeside(edit, linesOf(inside(text.slice(block.start, block.end))));
    const rest = edit.text.startsWith(BLOCK_START) ? theirs : [BLOCK_START, ...theirs, BLOCK_END];
    if (rest.length === 0) return withoutBlock(text, block.start, block.end);
    return text.slice(0, block.start) + rest.join(lineEndOf(text)) + text.slice(block.end);
  },
};

/** Removing this empties the block and leaves its marks, so that new text takes the same place. */
export function withoutMarks(edit: Instructions): Instructions {
  return { ...edit, text: inside(edit.text) };
}

function inside(block: string): string {
  return block.slice(BLOCK_START.length, -BLOCK_END.length);
}

/** Those of `lines` that Cairn did not write, with the blank lines between two of them. */
function linesBeside(edit: Instructions, lines: string[]): string[] {
  const anyBlock = instructionsBlock(ANY_COMMAND).replaceAll('`cairn ', `\`${ANY_COMMAND} `);
  const shapes = [...linesOf(edit.text), ...linesOf(anyBlock)];
  const isOurs = (line: string) => shapes.some((shape) => shape !== '' && fits(line.trim(), shape));
  const runs: string[][] = [[]];
  for (const line of lines) {
    if (isOurs(line)) runs.push([]);
    else runs.at(-1)?.push(line);
  }
  const hasText = (line: string) => line.trim() !== '';
  return runs.flatMap((run) => run.slice(run.findIndex(hasText), run.findLastIndex(hasText) + 1));
}

function fits(line: string, shape: string): boolean {
  const [head = '', tail] = shape.trim().split(ANY_COMMAND);
  return tail === undefined ? line === head : line.startsWith(head) && line.endsWith(tail);
}

function linesOf(text: string): string[] {
  return text.split(/\r?\n/);
}

function blockIn(text: string): { start: number; end: number } | undefined {
  const end = text.indexOf(BLOCK_END);
  const start = text.lastIndexOf(BLOCK_START, end);
  if (start >= 0 && end > start) return { start, end: end + BLOCK_END.length };
  if (end < 0 && !text.includes(BLOCK_START)) return undefined;
  throw new Error(`it has only one of the marks ${BLOCK_START} and ${BLOCK_END}`);
}
