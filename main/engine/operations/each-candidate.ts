import type { CodeSymbol } from '../../code';
import { fitting } from '../../platform/budget';
import { CairnError, nothingIfRefused } from '../../platform/errors';
import { objectIn } from '../../platform/json';
import { provenanceOf } from '../../platform/provenance';
import type { Operation } from '../../platform/registry/operation';
import { clipped } from '../../platform/wording';
import { sourcesIn } from '../provenance';

const ANSWERED = 3;
const LIST_LENGTH = 5;
const CHARACTERS_EACH = 1500;
const CUT = '… Pass its id for the rest.';

/**
 * An operation that reads about one symbol answers an ambiguous name for its likeliest candidates.
 * It still fails, with those `answers`, so that no program takes one of them for the whole.
 */
export function answeringEachCandidate<Services>(
  operation: Operation<Services>,
): Operation<Services> {
  if (operation.effect !== 'reads' || !('symbol' in operation.input.shape)) return operation;
  // Where `limit` counts lines of source, and not the items of a list, it stays.
  const hasLists = !('start_line' in operation.input.shape);

  const run: Operation<Services>['run'] = async (input, services, caller) => {
    try {
      return await operation.run(input, services, caller);
    } catch (error) {
      const isAsked = input.symbol !== undefined && caller.transport !== 'window';
      if (!isAsked || !(error instanceof CairnError) || error.code !== 'ambiguous') throw error;
      const candidates = (error.details.candidates ?? []) as CodeSymbol[];
      const isLong = hasLists && Number(input.limit) > LIST_LENGTH;
      const answers: { id: string; text: string }[] = [];
      for (const { id } of candidates.slice(0, ANSWERED)) {
        const one = { ...input, symbol: id, ...(isLong && { limit: LIST_LENGTH }) };
        const answer = async () => await operation.run(one, services, caller);
        const result = await answer().catch(nothingIfRefused);
        if (result === undefined) continue;
        const mark = provenanceOf([...(operation.quotes ?? []), ...sourcesIn(objectIn(result))]);
        const lines = [...(mark ? [mark] : []), ...operation.toText(result, one).split('\n')];
        answers.push({ id, text: briefly(lines) });
      }
      if (answers.length === 0) throw error;
      const fix = 'The likeliest are answered briefly. Pass an id for its whole answer.';
      throw new CairnError(
        'ambiguous',
        error.message,
        { agent: fix },
        { ...error.details, answers },
      );
    }
  };
  return { ...operation, run };
}

function briefly(lines: string[]): string {
  const shown = fitting(lines, CHARACTERS_EACH).map((line) => clipped(line, CHARACTERS_EACH));
  return [...shown, ...(shown.length < lines.length ? [CUT] : [])].join('\n');
}
