import { z } from 'zod';
import {
  ANSWER_CHARACTERS,
  answerText,
  budgetFor,
  communityLines,
  communityOf,
  definitionLine,
  entriesReaching,
  graphContext,
  graphContextLines,
  outsideLines,
  outsideOf,
  requireSymbol,
  runQuery,
  symbolInput,
  type AnalysisServices,
  type CommunityBrief,
  type Outside,
  type SymbolContext,
} from '../../code';
import { claimLines, claimOn, type Conflicts, type WorkReport } from '../../fleet';
import {
  idsAround,
  noteLines,
  notesAbout,
  type Anchors,
  type AnchoredNotes,
  type Team,
} from '../../notes';
import { pastLines, pastOf, type History, type SymbolPast } from '../../history';
import { operationsUsing } from '../../platform/registry/operation';

const defineOperation = operationsUsing<
  AnalysisServices & { anchors: Anchors; history: History; team: Team; conflicts: Conflicts }
>();

export interface WholeContext extends SymbolContext, Outside, AnchoredNotes, SymbolPast {
  community: CommunityBrief | null;
  /** The live intents on it, on what holds it, or on its members, in every pool. */
  intents: WorkReport[];
}

const USUAL_LIMIT = 15;

/**
 * The sections of the text, with their shares of its length. A feature that knows something of a
 * symbol adds its fields in `run`, and its lines here.
 */
const SECTIONS: { share: number; lines: (context: WholeContext, budget: number) => string[] }[] = [
  { share: 0, lines: communityLines },
  { share: 0, lines: claimLines },
  { share: 0.62, lines: graphContextLines },
  { share: 0.12, lines: outsideLines },
  { share: 0.12, lines: noteLines },
  { share: 0.1, lines: pastLines },
];

export const getSymbolContext = defineOperation({
  name: 'get_symbol_context',
  description:
    'Use to understand a symbol: its callers, callees, members, notes, dead ends and tests.',
  audience: 'core',
  effect: 'reads',
  input: {
    ...symbolInput,
    limit: z.int().min(1).default(USUAL_LIMIT).describe('For each list.'),
  },
  run: (input, services, caller): Promise<WholeContext> =>
    runQuery(input, services, caller, async (query) => {
      const { entries, around, target, ...context } = await query.work(function* (graph) {
        const node = requireSymbol(graph, input.symbol, input.file_path);
        const own = yield* graphContext(query, graph, node, input.limit);
        const entries = yield* entriesReaching(graph, graph.subtreeOf(node));
        const target = claimOn(node);
        return { symbol: node.symbol, ...own, entries, target, around: idsAround(graph, node) };
      });
      const path = context.symbol.file_path;
      const { analyses } = services;
      // An entry that a pull has just brought must be anchored before the notes are read.
      await services.team.caughtUp(query.checkout);
      return {
        ...context,
        ...(await outsideOf(query, analyses, entries, { depth: 1, limit: input.limit })),
        ...(await notesAbout(services.anchors, query.checkout.repoId, around, input.limit, caller)),
        intents: services.conflicts.claimsOn(query.checkout.repoId, [target]).slice(0, input.limit),
        ...(await pastOf(query, services.history, context.symbol.id, input.limit)),
        community: await communityOf(analyses, query, path),
      };
    }),
  toText: (context, { limit }) =>
    answerText(context, [
      definitionLine(context.symbol),
      ...SECTIONS.flatMap(({ share, lines }) =>
        lines(context, budgetFor(limit, USUAL_LIMIT, ANSWER_CHARACTERS * share)),
      ),
    ]),
});
