import { hasBom } from '../../platform/text';
import { languageOf } from '../languages';

const SAMPLE_BYTES = 8000;
const LONG_LINE = 1000;
/** Not even a file of embedded data has lines this long on average. */
const MAX_AVERAGE_LINE = 20_000;

/** A lone NUL, as in a string literal, does not make source binary. */
export function looksBinary(bytes: Buffer): boolean {
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  if (!sample.includes(0) || hasBom(bytes)) return false;
  const controls = sample.filter((byte) => byte < 9 || (byte > 13 && byte < 32));
  return controls.length > Math.max(1, sample.length / 100);
}

/** Most of a minified file is long lines of code. A long string or table is not that. */
export function looksMinified(path: string, text: string): boolean {
  if (/\.min\.\w+$/.test(path)) return true;
  // Tools write these, with lines of any length.
  if (/\.ipynb$/i.test(path) || languageOf(path)?.isManifest) return false;
  let lines = 0;
  let packed = 0;
  for (let start = 0, end; start < text.length; start = end + 1, lines++) {
    end = text.indexOf('\n', start);
    if (end < 0) end = text.length;
    if (end - start > LONG_LINE && isPackedCode(text.slice(start, end))) packed += end - start;
  }
  return packed > text.length / 2 || text.length > lines * MAX_AVERAGE_LINE;
}

function isPackedCode(line: string): boolean {
  const statements = line.match(/;|\)\s?\{|=>/g)?.length ?? 0;
  return statements > line.length / 200;
}
