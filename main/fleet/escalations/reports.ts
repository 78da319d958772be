/** Escalations as answers show them. Outside programs rely on these names. */
import { isoTime } from '../../platform/clock';
import { isDestructive } from '../claims/intent';
import type { Edit } from '../claims/edits';
import type { Saves } from '../claims/saves';
import { namesOf } from '../claims/targets';
import { agentsOf, escalationId, type Decision, type Escalation, type Party } from './escalation';
import type { Escalations } from './escalations';
import type { EscalationStatus, Vote } from './referee';

export interface EscalationReport {
  escalation_id: string;
  repo_id: string;
  branch: string;
  status: EscalationStatus;
  reason: string;
  parties: string[];
  contested_symbols: string[];
  verdicts: Vote[];
  resolution: string | null;
  /** Null also when all proceed. */
  winner: string | null;
  /** The transport through which a person's decision came, or `referee`. */
  resolved_via: Decision['transport'] | null;
  relayed?: Decision['relayed'];
  created_at: string;
  resolved_at: string | null;
}

export interface SideReport {
  agent_id: string;
  assignment: string;
  intent: string;
  destructive: boolean;
  diffs: DiffReport[];
}

export interface DiffReport {
  symbol: string;
  file_path: string;
  change: Edit['change'];
  diff: string;
  /** False for a save in this agent's worktree that it has not recorded. */
  recorded: boolean;
}

/** All that an agent needs to judge the conflict. */
export interface MediationRequest {
  escalation_id: string;
  contested_symbols: string[];
  agents: SideReport[];
  instructions: string;
}

const DIFFS_SHOWN = 10;
const INSTRUCTIONS =
  'Judge by the assignments and diffs, then call fleet_submit_verdict with ' +
  '{kind: "reconcile", merge_plan}, {kind: "recommend", winner, rationale, confidence} or ' +
  '{kind: "defer_to_human", question}.';

export function escalationReport(escalation: Escalation): EscalationReport {
  const { decision } = escalation;
  return {
    escalation_id: escalationId(escalation),
    repo_id: escalation.repoId,
    branch: escalation.branch,
    status: escalation.status,
    reason: escalation.reason,
    parties: agentsOf(escalation),
    contested_symbols: namesOf(escalation.contested),
    verdicts: escalation.votes,
    resolution: decision?.resolution ?? null,
    winner: decision?.winners.length === 1 ? (decision.winners[0] ?? null) : null,
    resolved_via: decision?.transport ?? null,
    relayed: decision?.relayed,
    created_at: isoTime(escalation.createdAt),
    resolved_at: decision ? isoTime(decision.time) : null,
  };
}

export function mediationRequest(escalation: Escalation, sources: Sources): MediationRequest {
  return {
    escalation_id: escalationId(escalation),
    contested_symbols: namesOf(escalation.contested),
    agents: sidesOf(escalation, sources),
    instructions: INSTRUCTIONS,
  };
}

/** The diffs are read from history each time, so a forgotten version is gone from here too. */
export function sidesOf(escalation: Escalation, { saves, escalations }: Sources): SideReport[] {
  const diffsOf = (edits: readonly Edit[], recorded: boolean): DiffReport[] =>
    edits.slice(-DIFFS_SHOWN).map((edit) => ({
      symbol: edit.symbol.name,
      file_path: edit.symbol.path,
      change: edit.change,
      diff: saves.diffOf(edit),
      recorded,
    }));
  // Without a worktree of its own, a save could as well be anyone's.
  const unrecorded = (party: Party): Edit[] =>
    party.root === null || escalation.decision || isShared(escalation, party)
      ? []
      : escalations.unrecordedEdits(escalation, party);

  return escalation.parties.map((party) => ({
    agent_id: party.agentId,
    assignment: party.assignment,
    intent: party.intent,
    destructive: isDestructive(party.severity),
    diffs: [...diffsOf(party.edits, true), ...diffsOf(unrecorded(party), false)],
  }));
}

interface Sources {
  saves: Saves;
  escalations: Escalations;
}

function isShared({ parties }: Escalation, party: Party): boolean {
  return parties.some((other) => other !== party && other.root === party.root);
}
