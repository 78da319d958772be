import { ANSWER_CHARACTERS } from '../../code';
import { fitting } from '../../platform/budget';
import { clipped, withMore } from '../../platform/wording';
import { relayText } from '../../sessions';
import { namesOf } from '../claims/targets';
import { assignmentText, poolText, shortList } from '../claims/text';
import {
  agentsOf,
  directiveFor,
  escalationId,
  type Directive,
  type Escalation,
} from './escalation';
import type { Vote } from './referee';
import type { EscalationReport, SideReport } from './reports';

export const MAX_PROSE = 1000;
const SIDES_SHOWN = 8;

const DIRECTIVES: Record<Directive, string> = {
  wait: 'wait. Leave these symbols alone; fleet_get_escalation with wait_seconds gives the decision.',
  proceed: 'proceed with your change.',
  defer: "defer. Rebase your work onto the winner's.",
  review: 'review. Read the resolution, and follow it.',
};

export function directiveLine(directive: Directive): string {
  return `Your directive: ${DIRECTIVES[directive]}`;
}

export function titleOf(escalation: Escalation): string {
  const symbols = escalation.contested.map((each) => ('key' in each && each.key) || each.name);
  const agents = agentsOf(escalation);
  const who = agents.length === 2 ? agents.join(' and ') : shortList(agents, 3);
  return `${who} collide on ${shortList(symbols, 2)}`;
}

export function escalationNotice(escalation: Escalation, agentId: string): string {
  const others = agentsOf(escalation).filter((each) => each !== agentId);
  return (
    `Class C conflict with ${shortList(others)} on ${shortList(namesOf(escalation.contested))}: ` +
    `escalation ${escalationId(escalation)}. ${directiveLine('wait')}`
  );
}

export function directiveNotice(escalation: Escalation, agentId: string): string {
  const { decision, contested } = escalation;
  const directive = directiveFor(escalation, agentId);
  const winner = directive === 'defer' ? ` Winner: ${decision?.winners.join(', ')}.` : '';
  const how = decision?.relayed ? ` (${relayText(decision.relayed)})` : '';
  return (
    `Escalation ${escalationId(escalation)} on ${shortList(namesOf(contested))} is decided${how}. ` +
    `${directiveLine(directive)}${winner} Resolution: ` +
    clipped(decision?.resolution ?? '', MAX_PROSE)
  );
}

export function decisionNote(escalation: Escalation): string {
  const { reason, decision } = escalation;
  const outcome = decision?.winners.length
    ? `${shortList(decision.winners)} proceeds`
    : decision?.resolution;
  return `${titleOf(escalation)}. ${reason} Outcome: ${outcome}`;
}

export function escalationLine(report: EscalationReport): string {
  const { escalation_id, status, parties, contested_symbols, branch } = report;
  return (
    `${escalation_id}: ${status}${poolText(branch)}. ` +
    `${shortList(parties)} on ${shortList(contested_symbols)}. ${report.reason}`
  );
}

export function decisionLines({ verdicts, resolution, winner }: EscalationReport): string[] {
  return [
    ...verdicts.slice(-SIDES_SHOWN).map((vote) => `Verdict: ${clipped(voteText(vote), 400)}`),
    ...(winner === null ? [] : [`Winner: ${winner}`]),
    ...(resolution === null ? [] : [`Resolution: ${clipped(resolution, 4 * MAX_PROSE)}`]),
  ];
}

/** Each side gets the same share, so that one long diff cannot hide the other's. */
export function sideLines(sides: readonly SideReport[]): string[] {
  const shown = sides.slice(0, SIDES_SHOWN);
  const share = (ANSWER_CHARACTERS * 0.6) / shown.length;
  const lines = shown.flatMap(({ agent_id, intent, destructive, assignment, diffs }) => {
    const whole = diffs.flatMap(({ symbol, change, recorded, diff }) => [
      `${symbol} ${change}${recorded ? '' : ' (saved in its worktree, not recorded)'}:`,
      ...diff.split('\n').slice(0, -1),
    ]);
    const kept = fitting(whole, share);
    return [
      `${agent_id}, ${intent}${destructive ? ' (destructive)' : ''}${assignmentText(assignment, MAX_PROSE)}`,
      ...(whole.length === 0 ? ['No save seen.'] : withMore(kept, whole.length, ' lines')),
    ];
  });
  const more = sides.length - shown.length;
  return more > 0 ? [...lines, `+${more} more agents`] : lines;
}

export function voteText({ agent_id, verdict }: Vote): string {
  switch (verdict.kind) {
    case 'reconcile':
      return `${agent_id} proposes a merge: ${verdict.merge_plan}`;
    case 'defer_to_human':
      return `${agent_id} asks a person: ${verdict.question}`;
    case 'recommend': {
      const { winner, confidence, rationale } = verdict;
      const sure = confidence === undefined ? '' : ` (confidence ${confidence})`;
      return `${agent_id} recommends ${winner}${sure}${rationale ? `: ${rationale}` : ''}`;
    }
  }
}
