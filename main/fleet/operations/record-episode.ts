import { directiveFor, escalationId, type Directive } from '../escalations/escalation';
import type { EscalationStatus } from '../escalations/referee';
import { mediationRequest, type MediationRequest } from '../escalations/reports';
import { directiveLine, sideLines } from '../escalations/text';
import { checkedAgainst, findingsOn } from '../claims/checking';
import { readDeclaration, assess, type Assessment } from '../claims/declaring';
import { isDestructive, isMoreSevere } from '../claims/intent';
import { declarationInput } from './intents';
import { defineOperation } from './services';
import type { Edit } from '../claims/edits';
import { overlap } from '../claims/targets';
import { mildAdvice, shortList, assessmentText } from '../claims/text';
import { followUnseenWorktrees } from '../claims/unseen-worktrees';
import { idOf, type Declaration, type Work } from '../claims/work';

export interface RecordedEpisode extends Assessment {
  episode_id: string;
  /** Whether it counts as destructive, by its declaration or by its saves. */
  destructive: boolean;
  /** Whether the saves show more severe work than was declared. */
  upgraded: boolean;
  /** What the saves show beyond the declaration, in words. */
  note?: string;
  /** The net change of each symbol, over the saves that are now this agent's. */
  saves: { symbol: string; change: Edit['change']; signature_changed: boolean }[];
  escalation_id?: string;
  /** All of them, as one episode can collide with several agents in different places. */
  escalation_ids?: string[];
  status?: EscalationStatus;
  your_directive?: Directive;
  mediation_request?: MediationRequest;
}

export const recordEpisode = defineOperation({
  name: 'fleet_record_episode',
  description: 'Use after you edit. Class A: proceed. B: re-read first. C: wait for a decision.',
  effect: 'writes',
  prose: ['intent', 'assignment'],
  idempotent: false,
  input: declarationInput,
  async run(input, services, caller): Promise<RecordedEpisode> {
    const { conflicts, settings } = services;
    const reading = await readDeclaration(input, services, caller);
    const { query, declared } = reading;
    await followUnseenWorktrees(services, declared, query.checkout.root);
    await conflicts.saves.caughtUp(declared.repoId, rootsOfRivals(declared, conflicts.work.claims));

    // Nothing is awaited from here on, so no other agent can take the same saves.
    const own = conflicts.claims.all({ repoId: declared.repoId, agentId: declared.agentId });
    const edits = conflicts.saves.madeBy(declared, query.checkout.root, own);
    const checked = checkedAgainst(query, declared, edits, own);
    services.fleet.roster.join(declared, declared.agentId);
    const { episode, found, raised } = conflicts.record(checked);

    const upgraded =
      isDestructive(checked.severity) && isMoreSevere(checked.severity, declared.severity);
    const findings = findingsOn(declared, edits);
    const verdict = upgraded ? ` It is destructive, although declared as ${declared.intent}.` : '';
    const [escalation] = raised;
    const isMediated = settings.current.fleet_mediation && escalation && !escalation.decision;
    return {
      episode_id: idOf(episode),
      ...assess({ ...reading, declared: checked }, found, conflicts),
      destructive: isDestructive(checked.severity),
      upgraded,
      ...(findings.length > 0 && { note: `The saves show that ${shortList(findings)}.${verdict}` }),
      saves: edits.map(({ symbol, change, signatureChanged }) => ({
        symbol: symbol.name,
        change,
        signature_changed: signatureChanged,
      })),
      ...(escalation && {
        escalation_id: escalationId(escalation),
        escalation_ids: raised.map(escalationId),
        status: escalation.status,
        your_directive: directiveFor(escalation, declared.agentId),
      }),
      ...(isMediated && { mediation_request: mediationRequest(escalation, conflicts) }),
    };
  },
  toText(answer) {
    const { escalation_ids = [], status, your_directive, note, saves } = answer;
    const request = answer.mediation_request;
    const advice = your_directive
      ? `escalation ${escalation_ids.join(', ')} (${status}). ${directiveLine(your_directive)}`
      : mildAdvice(answer);
    const saved = saves.map(({ symbol, change }) => `${symbol} ${change}`);
    return assessmentText(answer, advice, [
      saved.length > 0 ? `Your saves: ${shortList(saved)}` : 'No new save of these was seen.',
      ...(note ? [note] : []),
      ...(request
        ? ['Mediation request:', ...sideLines(request.agents), request.instructions]
        : []),
    ]);
  },
});

/** A mediation request shows what the other side has saved, recorded or not. */
function rootsOfRivals(declared: Declaration, claims: readonly Work[]): string[] {
  return claims
    .filter(
      ({ branch, targets }) => branch === declared.branch && overlap(targets, declared.targets),
    )
    .flatMap(({ root }) => (root === null || root === declared.root ? [] : root));
}
