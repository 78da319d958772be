/** Uses that only their spelling shows, on the lines that one side has written. */
import { linesOf } from '../../platform/merge';
import { fateText, type BrokenUse, type LostName } from '../breaks/broken-use';
import type { Query } from '../graph/reading/query';
import { HISTORICAL, isTellingMention, spelledAs } from '../impact/broken';
import { languageOf } from '../languages';
import { textFormatOf } from '../languages/text/formats';
import { symbolId } from '../model';
import { around, occurrencesIn } from '../references/occurrences';
import type { MergedFile } from './merged-files';
import { holderAt } from './overlaps';
import type { Side } from './results';

const COMMENT = /(^|\s)(#|\/\/|\/?\*|--|<!--)\s/;

export async function spelledUses(
  { services, signal }: Query,
  { path, merged: text, changes }: MergedFile,
  side: Side,
  lostNames: readonly LostName[],
): Promise<BrokenUse[]> {
  const language = languageOf(path);
  if (text === undefined || HISTORICAL.test(path)) return [];
  if (!language && textFormatOf(path).isProse) return [];
  const [lines, old] = [linesOf(text), new Set(linesOf(changes[side]?.before ?? ''))];
  const found = lostNames.flatMap((lost) =>
    occurrencesIn({ path, text }, lost.symbol.name).flatMap((at) => {
      const [before, after] = around({ path, text }, at, lost.symbol.name);
      const line = lines[at.line - 1] ?? '';
      if (old.has(line) || COMMENT.test(before)) return [];
      const isQuoted = /["'`]$/.test(before) && /^["'`]/.test(after);
      if (!language || isQuoted) {
        return isTellingMention(lost.symbol, line) ? { lost, at, cause: 'mention' as const } : [];
      }
      // Uses of anything but a member have been judged by their scopes.
      const { isMember, isQualified, isDistinctive } = spelledAs(lost.symbol, line);
      const isAkin = language.family === languageOf(lost.path)?.family;
      return isAkin && isMember && (isQualified || isDistinctive)
        ? { lost, at, cause: lost.cause }
        : [];
    }),
  );
  const symbols =
    language && found.length > 0 ? await services.checkouts.symbolsOf(path, text, signal) : [];
  return found.map(({ lost, at: { line }, cause }) => ({
    file_path: path,
    line,
    symbol_id: symbolId(path, holderAt(symbols, line)),
    target: symbolId(lost.path, lost.symbol.key),
    cause,
    certainty: 'possible',
    now: lost.now,
    message: fateText(lost.symbol.qualifiedName, lost),
  }));
}
