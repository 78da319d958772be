import { isoTime } from '../../platform/clock';
import { groupBy } from '../../platform/collections';
import { meetingOf, worstClassOf, type Meeting } from './classes';
import { isDestructive, isGraver } from './intent';
import { distinct, namesOf, overlap, sharedBy, type Target } from './targets';
import { idOf, type ConflictClass, type Footprint, type Work } from './work';

/** Work as answers show it. */
export interface WorkReport {
  /** Such as `intent-7` or `episode-8`. */
  id: string;
  source: Work['source'];
  agent_id: string;
  branch: string;
  intent: string;
  destructive: boolean;
  assignment: string;
  /** Symbol ids, files and globs. */
  touched: string[];
  created_at: string;
}

/** One agent's work that bears on the caller's. Where it has several, the gravest stands for all. */
export interface Overlap extends Omit<WorkReport, 'touched'>, Omit<Meeting, 'symbols'> {
  symbols: string[];
}

export interface Ownership {
  symbol: string;
  owner: string;
  reason: string;
  /** All who want it. */
  agents: string[];
}

export interface Clash extends Meeting {
  work: Work;
}

/** Work that is about to be compared with the rest. A preflight may come from no agent. */
export type Proposal = Footprint & Pick<Work, 'branch' | 'agentId'>;

export function reportOf(work: Work): WorkReport {
  return {
    id: idOf(work),
    source: work.source,
    agent_id: work.agentId,
    branch: work.branch,
    intent: work.intent,
    destructive: isDestructive(work.gravity),
    assignment: work.assignment,
    touched: namesOf(work.targets),
    created_at: isoTime(work.createdAt),
  };
}

/** The work of other agents in the same pool that bears on this. */
export function clashesOf(mine: Proposal, current: readonly Work[]): Clash[] {
  const clashes: Clash[] = [];
  for (const work of current) {
    if (work.branch !== mine.branch || work.agentId === mine.agentId) continue;
    const meeting = meetingOf(mine, work);
    if (meeting) clashes.push({ ...meeting, work });
  }
  return clashes;
}

/** One for each agent, the worst first. */
export function overlapsOf(clashes: readonly Clash[]): Overlap[] {
  const overlaps = [...groupBy(clashes, ({ work }) => work.agentId).values()].map((own) => {
    const conflict_class = worstClassOf(own);
    const { work, relation } = own
      .filter((clash) => clash.conflict_class === conflict_class)
      .reduce((worst, each) => (isGraver(worst.work.gravity, each.work.gravity) ? worst : each));
    const symbols = distinct(own.flatMap((clash) => clash.symbols));
    return overlapOf({ work, relation, conflict_class, symbols });
  });
  return overlaps.sort((a, b) => b.conflict_class.localeCompare(a.conflict_class));
}

/** Destructive work on the same symbols in other pools, with the class that a merge would have. */
export function elsewhereOf(mine: Proposal, current: readonly Work[]): Overlap[] {
  const others = current.filter(
    ({ branch, gravity }) => branch !== mine.branch && isDestructive(gravity),
  );
  return [...groupBy(others, ({ branch }) => branch).values()].flatMap((pool) =>
    overlapsOf(
      pool.flatMap((work) => {
        const meeting = meetingOf(mine, work);
        return meeting?.relation === 'overlap' ? [{ ...meeting, work }] : [];
      }),
    ),
  );
}

/** Who should own each contested symbol: who won it, or else who claimed it first. */
export function coordinationOf(
  mine: Proposal,
  clashes: readonly Clash[],
  current: readonly Work[],
  winnerOn: (symbol: Target) => string | undefined,
): Ownership[] {
  const contests = clashes.filter(isContest);
  if (contests.length === 0) return [];
  const own = current.filter(
    (work) => work.agentId === mine.agentId && work.branch === mine.branch,
  );
  return distinct(contests.flatMap(({ symbols }) => symbols)).map((symbol) => {
    const claims = [...own, ...contests.map(({ work }) => work)]
      .filter(({ targets }) => overlap(targets, [symbol]))
      .sort((a, b) => a.serial - b.serial);
    const agents = [...new Set([...claims, mine].map(({ agentId }) => agentId))].filter(Boolean);
    const winner = winnerOn(symbol);
    const hasWon = winner !== undefined && agents.includes(winner);
    return {
      symbol: symbol.name,
      owner: hasWon ? winner : (agents[0] ?? mine.agentId),
      reason: hasWon ? 'won the decision on it' : 'claimed it first',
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

export function contestedAmong(current: readonly Work[]): ContestedSymbol[] {
  const claims = mergedClaims(current);
  const contested = new Map<string, ContestedSymbol>();
  claims.forEach((later, index) => {
    const clashes = clashesOf(later, claims.slice(0, index)).filter(isContest);
    for (const { work, conflict_class } of clashes) {
      for (const { name } of sharedBy(work.targets, later.targets)) {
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

/** An agent records the same symbols again and again, and one of those stands for all. */
function mergedClaims(current: readonly Work[]): Work[] {
  const firsts = new Map<string, Work>();
  for (const work of current.toSorted((a, b) => a.serial - b.serial)) {
    const key = [work.agentId, work.branch, work.gravity, ...namesOf(work.targets)].join('\n');
    if (!firsts.has(key)) firsts.set(key, { ...work, callers: [], callees: [] });
  }
  return [...firsts.values()];
}

function isContest({ relation, conflict_class }: Meeting): boolean {
  return relation === 'overlap' && conflict_class !== 'A';
}

function overlapOf({ work, symbols, ...meeting }: Clash): Overlap {
  const { touched, ...report } = reportOf(work);
  return { ...report, ...meeting, symbols: namesOf(symbols) };
}
