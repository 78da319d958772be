import { gravest, isDestructive, isGraver } from '../claims/intent';
import type { Clash } from '../claims/overlaps';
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
  const gravity = gravest(all.map((each) => each.gravity));
  const edits = all.flatMap((each) => each.edits).filter((edit) => isEditOf(contested, edit));
  return {
    agentId,
    assignment: all.findLast(({ assignment }) => assignment !== '')?.assignment ?? '',
    intent: all.findLast((each) => each.gravity === gravity)?.intent ?? first.intent,
    gravity,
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
export function isAbout(escalation: Escalation, mine: Work, clash: Clash): boolean {
  const agents = agentsOf(escalation);
  return (
    agents.includes(mine.agentId) &&
    agents.includes(clash.work.agentId) &&
    overlap(escalation.contested, clash.symbols)
  );
}

/**
 * Whether a decision already answers a clash. Without this, the winner's next episode and the
 * loser's rebase would each raise the same conflict again.
 */
export function isAnswered(escalation: Escalation, mine: Work, clash: Clash): boolean {
  return (
    isAbout(escalation, mine, clash) &&
    clash.symbols.every((symbol) => covers(escalation.contested, symbol)) &&
    [mine, clash.work].every((work) => followsFrom(escalation, work))
  );
}

function followsFrom(escalation: Escalation, work: Work): boolean {
  if (work.serial <= (escalation.decision?.lastSerial ?? 0)) return true;
  const party = escalation.parties.find(({ agentId }) => agentId === work.agentId);
  if (!party) return false;
  if (!isDestructive(work.gravity)) return true;
  return (
    directiveFor(escalation, work.agentId) !== 'defer' && !isGraver(work.gravity, party.gravity)
  );
}
