import { isDestructive, type Severity } from '../claims/intent';

export const ESCALATION_STATUSES = [
  'awaiting_verdict',
  'human_confirm',
  'human_required',
  'auto_applied',
  'resolved',
] as const;
export type EscalationStatus = (typeof ESCALATION_STATUSES)[number];

export type Verdict =
  | { kind: 'reconcile'; merge_plan: string }
  | { kind: 'recommend'; winner: string; rationale?: string; confidence?: number }
  | { kind: 'defer_to_human'; question: string };

export interface Vote {
  agent_id: string;
  verdict: Verdict;
}

export interface Side {
  agent_id: string;
  severity: Severity;
  /** It withdrew or expired, and made no edit. */
  left: boolean;
  /** Stands for the contested code as this side saved it. Absent unless it was seen to edit. */
  code?: string;
}

export interface Case {
  sides: readonly Side[];
  /** At most one for each agent. */
  votes: readonly Vote[];
  /** Whether agents may still be waited for: mediation is on, and its time has not run out. */
  mayWait: boolean;
}

export interface Ruling {
  status: Exclude<EscalationStatus, 'resolved'>;
  reason: string;
  /** With `auto_applied`: who proceeds. */
  winners?: string[];
}

/** The first rule that fits decides. No rule looks at the order of sides or of votes. */
export function referee({ sides, votes, mayWait }: Case): Ruling {
  const verdicts = votes.map(({ verdict }) => verdict);
  if (sides.filter(({ severity }) => isDestructive(severity)).length > 1) {
    return { status: 'human_required', reason: 'Both sides are destructive.' };
  }
  if (verdicts.some(({ kind }) => kind === 'defer_to_human')) {
    return { status: 'human_required', reason: 'An agent asks for a person.' };
  }
  if (new Set(verdicts.map(winnerOf)).size > 1) {
    return { status: 'human_required', reason: 'The verdicts disagree.' };
  }
  if (sides.some(({ severity }) => severity === 'removal')) {
    const status = verdicts.length > 0 ? 'human_confirm' : 'human_required';
    return { status, reason: 'A removal is never settled automatically.' };
  }

  const staying = sides.filter(({ left }) => !left);
  if (staying.length === 1) {
    return applied(staying, 'The other side withdrew or expired with no edit.');
  }
  if (staying.length > 1 && staying.every(({ code }) => code && code === staying[0]?.code)) {
    return applied(staying, 'Both sides reached the same code.');
  }

  const [verdict] = verdicts;
  if (verdict?.kind === 'recommend' && new Set(votes.map(({ agent_id }) => agent_id)).size > 1) {
    return applied([{ agent_id: verdict.winner }], `The agents agree on ${verdict.winner}.`);
  }
  if (verdict) return { status: 'human_confirm', reason: 'A verdict awaits confirmation.' };
  return mayWait
    ? { status: 'awaiting_verdict', reason: 'No agent has given a verdict yet.' }
    : { status: 'human_required', reason: 'No agent gave a verdict.' };
}

/** Merge plans are prose, which cannot be compared, so they count as one opinion. */
function winnerOf(verdict: Verdict): string | undefined {
  return verdict.kind === 'recommend' ? verdict.winner : undefined;
}

function applied(winners: readonly { agent_id: string }[], reason: string): Ruling {
  return { status: 'auto_applied', reason, winners: winners.map((side) => side.agent_id).sort() };
}
