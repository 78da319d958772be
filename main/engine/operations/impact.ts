import {
  budgetFor,
  getImpact as graphImpact,
  impactOf,
  runQuery,
  symbolsCalled,
  USUAL_LIMIT,
  type AnalysisServices,
} from '../../code';
import { idsAround, noteLines, notesAbout, type Anchors } from '../../notes';
import { operationsUsing } from '../../platform/registry/operation';

const NOTES_CHARACTERS = 1200;

/** The graph's answer, with the notes on the symbol and on what it affects. */
export const getImpact = operationsUsing<AnalysisServices & { anchors: Anchors }>()({
  ...graphImpact,
  input: graphImpact.input.shape,
  run: (input, services, caller) =>
    runQuery(input, services, caller, async (query) => {
      const impact = await impactOf(query, services.analyses, input);
      const ids = [
        ...query.read((graph) =>
          symbolsCalled(graph, impact.symbol.id).flatMap((node) => idsAround(graph, node)),
        ),
        ...impact.results.map(({ id }) => id),
      ];
      const { repoId } = query.checkout;
      const notes = await notesAbout(services.anchors, repoId, ids, input.limit, caller);
      return { ...impact, ...notes };
    }),
  toText: (impact, input) =>
    [
      graphImpact.toText(impact, input),
      ...noteLines(impact, budgetFor(input.limit, USUAL_LIMIT, NOTES_CHARACTERS)),
    ].join('\n'),
});
