import { Query, type QueryServices } from '../../code';
import type { Caller } from '../../platform/registry/operation';
import type { Conflicts } from '../conflicts';
import { DEFAULT_POOL } from '../pool';
import { worstClassOf } from './classes';
import { severityOf, readIntent } from './intent';
import { neighboursOf, type BlastRadius } from './neighbours';
import {
  coordinationOf,
  elsewhereOf,
  overlapsOf,
  type Conflict,
  type OverlapReport,
  type Ownership,
} from './overlaps';
import { distinct, namesOf } from './targets';
import { isUnknown, resolveTouched } from './touched';
import type { ConflictClass, Declaration } from './work';

export type ClaimServices = QueryServices & { conflicts: Conflicts };

export interface DeclarationInput {
  repo_id?: string;
  branch?: string;
  agent_id?: string;
  touched: string[];
  /** Without one, an ordinary change. */
  intent?: unknown;
  assignment?: string;
}

export interface Reading {
  query: Query;
  declared: Declaration;
  /** The ids of the symbols in `touched`, then of those that hold them. */
  around: string[];
  /** Only the former. */
  inside: string[];
  unknown: string[];
  blastRadius: BlastRadius;
}

/** How some work stands with the rest of the fleet. Each list is cut to its first twenty. */
export interface Assessment {
  repo_id: string;
  branch: string;
  /** Present while the index is unfinished, when callers may be missing. */
  partial?: true;
  /** As it was resolved: symbol ids, files and globs. */
  touched: string[];
  /** Those of its symbols that the graph lacks: new ones, removed ones, or misspellings. */
  unknown: string[];
  conflict_class: ConflictClass;
  overlaps: OverlapReport[];
  overlaps_total: number;
  /** The symbols to read again before going on. */
  reread: string[];
  coordination: Ownership[];
  elsewhere: OverlapReport[];
  blast_radius: BlastRadius;
}

const LISTED = 20;
const NEVER = new AbortController().signal;

/** Reads a call's arguments in the graph of the agent's worktree. It changes nothing. */
export async function readDeclaration(
  input: DeclarationInput,
  services: ClaimServices,
  caller: Caller,
  resolve = resolveTouched,
): Promise<Reading> {
  const { workplaces, claims, saves } = services.conflicts;
  const intent = input.intent === undefined ? 'change' : readIntent(input.intent);
  const place = await workplaces.of(input, caller);
  const { repoId, root } = place;
  const agentId = input.agent_id ?? caller.agentId ?? '';
  const claimed = claims.all({ repoId, agentId }).flatMap(({ targets }) => targets);

  const checkout = await services.checkouts.open({ repo_id: place.folder }, caller);
  await saves.caughtUp(repoId, [root]);
  const query = new Query(services, checkout, caller.signal ?? NEVER);
  const { blastRadius, inside, around, unknown, ...footprint } = await query.work(
    function* (graph) {
      const targets = resolve(graph, input.touched, claimed);
      const unknown = namesOf(targets.filter((target) => isUnknown(graph, target)));
      return { targets, unknown, ...(yield* neighboursOf(graph, targets)) };
    },
  );
  const declared = {
    ...footprint,
    repoId,
    branch: input.branch ?? DEFAULT_POOL,
    agentId,
    intent,
    severity: severityOf(intent),
    assignment: input.assignment ?? '',
    root,
    edits: [],
  };
  return { query, declared, around, inside, unknown, blastRadius };
}

export function assess(
  { query, declared, unknown, blastRadius }: Reading,
  conflicts: readonly Conflict[],
  { claims, escalations }: Conflicts,
): Assessment {
  const current = claims.current(declared.repoId);
  const overlaps = overlapsOf(conflicts);
  const unsafe = conflicts.filter(({ conflict_class }) => conflict_class !== 'A');
  const coordination = coordinationOf(declared, conflicts, current, escalations.winners(declared));
  const isLost = ({ owner }: Ownership): number => Number(owner !== declared.agentId);
  return {
    repo_id: declared.repoId,
    branch: declared.branch,
    ...(!query.checkout.complete && { partial: true }),
    touched: namesOf(declared.targets),
    unknown,
    conflict_class: worstClassOf(conflicts),
    overlaps: overlaps.slice(0, LISTED),
    overlaps_total: overlaps.length,
    reread: namesOf(distinct(unsafe.flatMap(({ symbols }) => symbols))).slice(0, LISTED),
    coordination: coordination.sort((a, b) => isLost(b) - isLost(a)).slice(0, LISTED),
    elsewhere: elsewhereOf(declared, current).slice(0, LISTED),
    blast_radius: blastRadius,
  };
}
