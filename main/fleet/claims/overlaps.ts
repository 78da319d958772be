import { isoTime } from '../../platform/clock';
import { groupBy } from '../../platform/collections';
import { gitLocationAt, isLinkedWorktree } from '../../platform/git/location';
import { overlapBetween, worstClassOf, type Overlap } from './classes';
import { isDestructive, isMoreSevere } from './intent';
import { distinct, namesOf, overlap, type Target } from './targets';
import { idOf, type ConflictClass, type Footprint, type Work } from './work';

/** Work as answers show it. */
export interface WorkReport {
  /** Such as `intent-7`, `lock-8` or `episode-9`. */
  id: string;
  /** `saves` is a session's own, which it has not declared. */
  source: Work['source'] | 'saves';
  agent_id: string;
  branch: string;
  intent: string;
  destructive: boolean;
  assignment: string;
  /** Symbol ids, files and globs. */
  touched: string[];
  created_at: string;
}

/** One agent's work that bears on the caller's. Where it has several, the most severe is reported. */
export interface OverlapReport extends Omit<WorkReport, 'touched'>, Omit<Overlap, 'symbols'> {
  symbols: string[];
}

export interface Ownership {
  symbol: string;
  owner: string;
  reason: string;
  /** All who want it. */
  agents: string[];
}

export interface Conflict extends Overlap {
  work: Work;
}

/** Work that is about to be compared with the rest. A preflight may come from no agent. */
export type Proposal = Footprint &
  Pick<Work, 'branch' | 'agentId'> &
  Partial<Pick<Work, 'root' | 'session'>>;

export function reportOf(work: Work): WorkReport {
  return {
    id: idOf(work),
    source: work.session ? 'saves' : work.source,
    agent_id: work.agentId,
    branch: work.branch,
    intent: work.intent,
    destructive: isDestructive(work.severity),
    assignment: work.assignment,
    touched: [...new Set(namesOf(work.targets))],
    created_at: isoTime(work.createdAt),
  };
}

/** The work of other agents in the same pool that bears on this. */
export function conflictsOf(mine: Proposal, current: readonly Work[]): Conflict[] {
  return current.flatMap((work) => {
    const isRival = work.branch === mine.branch && work.agentId !== mine.agentId;
    const found = isRival && overlapBetween(mine, work);
    return found && canMeet(mine, work) ? { ...found, work } : [];
  });
}

/** Saves claim nothing beyond their checkout. A call that points to no worktree means the main one. */
function canMeet(one: Proposal, other: Proposal): boolean {
  if ((!one.session && !other.session) || one.root === other.root) return true;
  return (
    !(one.root && other.root) && !isLinkedWorktree(gitLocationAt(one.root ?? other.root ?? ''))
  );
}

/** One for each agent, the worst first. */
export function overlapsOf(conflicts: readonly Conflict[]): OverlapReport[] {
  const overlaps = [...groupBy(conflicts, ({ work }) => work.agentId).values()].map((own) => {
    const conflict_class = worstClassOf(own);
    const { work, relation } = own
      .filter((conflict) => conflict.conflict_class === conflict_class)
      .reduce((worst, each) =>
        isMoreSevere(worst.work.severity, each.work.severity) ? worst : each,
      );
    const symbols = distinct(own.flatMap((conflict) => conflict.symbols));
    const { touched, ...report } = reportOf(work);
    return { ...report, relation, conflict_class, symbols: namesOf(symbols) };
  });
  return overlaps.sort((a, b) => b.conflict_class.localeCompare(a.conflict_class));
}

/** Destructive work on the same symbols in other pools, with the class that a merge would have. */
export function elsewhereOf(mine: Proposal, current: readonly Work[]): OverlapReport[] {
  const others = current.filter(
    ({ branch, severity }) => branch !== mine.branch && isDestructive(severity),
  );
  return [...groupBy(others, ({ branch }) => branch)].flatMap(([branch, pool]) =>
    overlapsOf(conflictsOf({ ...mine, branch, agentId: '' }, pool).filter(isContest)),
  );
}

export type WinnerOn = (symbol: Target) => string | undefined;

/** Who owns each contested symbol: who has locked it, won it, or else claimed it first. */
export function coordinationOf(
  mine: Proposal,
  conflicts: readonly Conflict[],
  current: readonly Work[],
  winnerOn?: WinnerOn,
): Ownership[] {
  const contests = conflicts.filter(isContest);
  if (contests.length === 0) return [];
  const own = current.filter(
    (work) => work.agentId === mine.agentId && work.branch === mine.branch,
  );
  return distinct(contests.flatMap(({ symbols }) => symbols)).map((symbol) => {
    const claims = [...own, ...contests.map(({ work }) => work)]
      .filter(({ targets }) => overlap(targets, [symbol]))
      .sort((a, b) => a.serial - b.serial);
    const agents = [...new Set([...claims, mine].map(({ agentId }) => agentId))].filter(Boolean);
    const holder = claims.find(({ lock }) => lock)?.agentId;
    const winner = agents.find((agent) => agent === winnerOn?.(symbol));
    const otherwise = winner ? 'won the decision on it' : 'claimed it first';
    return {
      symbol: symbol.name,
      owner: holder ?? winner ?? agents[0] ?? mine.agentId,
      reason: holder ? 'has locked it' : otherwise,
      agents,
    };
  });
}

/** A symbol that two agents of one pool want, and not both only to add to. */
export interface ContestedSymbol {
  symbol: string;
  branch: string;
  conflict_class: ConflictClass;
  /** The first to claim it comes first. */
  agents: string[];
}

export function contestedAmong(
  current: readonly Work[],
  isDecided: (mine: Work, conflict: Conflict) => boolean,
): ContestedSymbol[] {
  const claims = mergedClaims(current);
  const contested = new Map<string, ContestedSymbol>();
  claims.forEach((later, index) => {
    const conflicts = conflictsOf(later, claims.slice(0, index)).filter(isContest);
    for (const conflict of conflicts) {
      const { work, conflict_class, symbols } = conflict;
      const open = symbols.filter((each) => !isDecided(later, { ...conflict, symbols: [each] }));
      for (const { name } of open) {
        const key = `${later.branch}\n${name}`;
        const known = contested.get(key);
        contested.set(key, {
          symbol: name,
          branch: later.branch,
          conflict_class: known?.conflict_class === 'C' ? 'C' : conflict_class,
          agents: [...new Set([...(known?.agents ?? []), work.agentId, later.agentId])],
        });
      }
    }
  });
  return [...contested.values()].sort((a, b) => b.conflict_class.localeCompare(a.conflict_class));
}

/** An agent records the same symbols again and again, so only the first of those is compared. */
function mergedClaims(current: readonly Work[]): Work[] {
  const firsts = new Map<string, Work>();
  for (const work of current.toSorted((a, b) => a.serial - b.serial)) {
    const key = [
      work.agentId,
      work.branch,
      work.root,
      work.severity,
      ...namesOf(work.targets),
    ].join('\n');
    if (!firsts.has(key)) firsts.set(key, { ...work, callers: [], callees: [] });
  }
  return [...firsts.values()];
}

function isContest({ relation, conflict_class }: Overlap): boolean {
  return relation === 'overlap' && conflict_class !== 'A';
}
