import { linesWithEnds, refuseUndecoded, rewriteText, savedText } from '../../platform/text';

const BOM = '\uFEFF';

/** Lines to put in the place of others. `from` counts from 1; a `count` of 0 inserts before it. */
export interface Splice {
  from: number;
  count: number;
  lines: string[];
}

/** A file exactly as it was saved, so that an edit keeps its encoding, BOM and line ends. */
export class SavedText {
  readonly text: string;

  constructor(readonly bytes: Buffer) {
    this.text = savedText(bytes);
  }

  /** Every line outside the splice keeps its own end, also in a file that mixes them. */
  spliced({ from, count, lines }: Splice): string {
    const bom = this.text.startsWith(BOM) ? BOM : '';
    const old = linesWithEnds(this.text.slice(bom.length));
    const end = lineEndOf(old[from - 1]) ?? lineEndOf(old[0]) ?? '\n';
    const before = old.slice(0, from - 1).join('');
    const after = old.slice(from - 1 + count).join('');
    const opening = before === '' || lineEndOf(before) ? '' : end;
    const endsBare = after === '' && old.length > 0 && !lineEndOf(old.at(-1));
    return bom + before + opening + lines.join(end) + (endsBare ? '' : end) + after;
  }

  /** Refuses if the file, or the one that the new lines came from, did not decode exactly. */
  encoded(text: string, path: string): Buffer {
    return rewriteText(this.bytes, (before) => refuseUndecoded(before, text, path), path);
  }
}

function lineEndOf(line = ''): string | undefined {
  return /(\r\n?|\n)$/.exec(line.slice(-2))?.[0];
}
