import { mostSevere, isDestructive, isMoreSevere } from '../claims/intent';
import type { Conflict } from '../claims/overlaps';
import { isEditOf, type Edit } from '../claims/edits';
import { covers, overlap, type Target } from '../claims/targets';
import type { Work } from '../claims/work';
import { agentsOf, directiveFor, type Escalation, type Party } from './escalation';

/** An agent's side: all its work on the contested symbols, with what its side held before. */
export function partyOf(
  agentId: string,
  contested: readonly Target[],
  pool: readonly Work[],
  earlier: Party | undefined,
): Party | undefined {
  const own = pool
    .filter((work) => work.agentId === agentId && overlap(work.targets, contested))
    .sort((a, b) => a.serial - b.serial);
  const [first] = own;
  if (!first) return earlier;

  const all = [...(earlier ? [earlier] : []), ...own];
  const severity = mostSevere(all.map((each) => each.severity));
  const edits = all.flatMap((each) => each.edits).filter((edit) => isEditOf(contested, edit));
  return {
    agentId,
    assignment: all.findLast(({ assignment }) => assignment !== '')?.assignment ?? '',
    intent: all.findLast((each) => each.severity === severity)?.intent ?? first.intent,
    severity,
    root: all.findLast(({ root }) => root !== null)?.root ?? null,
    since: earlier?.since ?? first.createdAt,
    recorded: earlier?.recorded === true || own.some(({ source }) => source === 'episode'),
    edits: [...new Map(edits.map((edit) => [edit.saves.join(), edit])).values()],
  };
}

/** Equal for two sides that left the contested symbols as the same code. */
export function codeOf(edits: readonly Edit[]): string | undefined {
  if (edits.length === 0) return undefined;
  const latest = new Map(edits.map(({ symbol, astHash }) => [symbol.name, astHash]));
  return [...latest].map(String).sort().join('\n');
}

/** Whether an escalation is between these two agents, and about some of these symbols. */
export function isAbout(escalation: Escalation, mine: Work, conflict: Conflict): boolean {
  const agents = agentsOf(escalation);
  return (
    agents.includes(mine.agentId) &&
    agents.includes(conflict.work.agentId) &&
    overlap(escalation.contested, conflict.symbols)
  );
}

/**
 * Whether a decision already answers a conflict. Without this, the winner's next episode and the
 * loser's rebase would each raise the same conflict again.
 */
export function isAnswered(escalation: Escalation, mine: Work, conflict: Conflict): boolean {
  return (
    isAbout(escalation, mine, conflict) &&
    conflict.symbols.every((symbol) => covers(escalation.contested, symbol)) &&
    [mine, conflict.work].every((work) => followsFrom(escalation, work))
  );
}

function followsFrom(escalation: Escalation, work: Work): boolean {
  if (work.serial <= (escalation.decision?.lastSerial ?? 0)) return true;
  const party = escalation.parties.find(({ agentId }) => agentId === work.agentId);
  if (!party) return false;
  if (!isDestructive(work.severity)) return true;
  return (
    directiveFor(escalation, work.agentId) !== 'defer' &&
    !isMoreSevere(work.severity, party.severity)
  );
}
