/** Edits to files that are read by the line. Removing an added block gives the same bytes back. */
import { lineEndOf } from '../../platform/text';

export function spelledLike(text: string, block: string): string {
  return block.replaceAll('\n', lineEndOf(text));
}

export function withBlock(text: string, block: string): string {
  return text + spelledLike(text, `${isEmpty(text) ? '' : '\n'}${block}\n`);
}

/** `start` and `end` are offsets around the block, without the line end of its last line. */
export function withoutBlock(text: string, start: number, end: number): string {
  const [head, tail] = [text.slice(0, start), text.slice(end).replace(/^\r?\n/, '')];
  const wouldJoinLines = tail !== '' && !/\n\r?\n$/.test(head);
  return (wouldJoinLines ? head : head.replace(/\r?\n$/, '')) + tail;
}

function isEmpty(text: string): boolean {
  return text === '' || text === '\uFEFF';
}
