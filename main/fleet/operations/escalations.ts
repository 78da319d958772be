import { z } from 'zod';
import { CairnError } from '../../platform/errors';
import { moreLines, pageInput, pageOf } from '../../platform/registry/paging';
import { agentInput, poolInput } from '../pool';
import { directiveFor } from '../escalations/escalation';
import { ESCALATION_STATUSES, type Verdict } from '../escalations/referee';
import { escalationReport, sidesOf } from '../escalations/reports';
import { decisionLines, directiveLine, escalationLine, sideLines } from '../escalations/text';
import { defineOperation } from './services';

const MAX_WAIT_SECONDS = 600;
const prose = z.string().trim().min(1).max(10_000);
const winner = z.string().min(1).max(200);
const escalationInput = { escalation_id: z.string().trim().min(1).max(200), ...poolInput };

const VERDICT_FORMS =
  'Give "verdict" as {kind: "reconcile", merge_plan}, {kind: "recommend", winner, rationale, ' +
  'confidence} or {kind: "defer_to_human", question}.';

/** Flat, because several clients cannot read a schema with alternatives. */
const verdictInput = z.object({
  kind: z.enum(['reconcile', 'recommend', 'defer_to_human']),
  merge_plan: prose.optional().describe('For reconcile.'),
  winner: winner.optional().describe('For recommend: a party.'),
  rationale: z.string().max(10_000).optional(),
  confidence: z.number().min(0).max(1).optional(),
  question: prose.optional().describe('For defer_to_human.'),
});

const submitVerdict = defineOperation({
  name: 'fleet_submit_verdict',
  description:
    'Use to judge a class C conflict, as a party or not: propose a merge plan, recommend a ' +
    'winner, or ask a person. A second verdict replaces your first.',
  effect: 'writes',
  prose: ['verdict'],
  input: { ...escalationInput, ...agentInput, verdict: verdictInput },
  async run({ escalation_id, agent_id, verdict }, { conflicts }) {
    await conflicts.seeSaves(escalation_id);
    const escalation = conflicts.escalations.vote(escalation_id, agent_id, verdictOf(verdict));
    return { ...escalationReport(escalation), your_directive: directiveFor(escalation, agent_id) };
  },
  toText: (report) =>
    [escalationLine(report), directiveLine(report.your_directive), ...decisionLines(report)].join(
      '\n',
    ),
});

const getEscalation = defineOperation({
  name: 'fleet_get_escalation',
  description:
    "Use after a class C to learn the decision and your directive, with each side's assignment " +
    'and diffs. With wait_seconds it answers as soon as there is a decision.',
  effect: 'reads',
  quotes: ['fleet'],
  input: { ...escalationInput, wait_seconds: z.number().min(0).max(MAX_WAIT_SECONDS).default(0) },
  async run({ escalation_id, agent_id, wait_seconds }, { conflicts }, caller) {
    await conflicts.seeSaves(escalation_id);
    const escalation = await conflicts.decision(escalation_id, wait_seconds * 1000, caller.signal);
    return {
      ...escalationReport(escalation),
      your_directive: directiveFor(escalation, agent_id ?? caller.agentId),
      agents: sidesOf(escalation, conflicts),
    };
  },
  toText: (report) =>
    [
      escalationLine(report),
      directiveLine(report.your_directive),
      ...decisionLines(report),
      ...sideLines(report.agents),
    ].join('\n'),
});

const listEscalations = defineOperation({
  name: 'fleet_list_escalations',
  description:
    'Use to see the class C conflicts that wait for a verdict or a person, oldest first.',
  effect: 'reads',
  quotes: ['fleet'],
  input: {
    ...poolInput,
    status: z.enum(['pending', 'all', ...ESCALATION_STATUSES]).default('pending'),
    ...pageInput(20),
  },
  run({ repo_id, branch, status, ...page }, { conflicts, checkouts }, caller) {
    const repoId = (repo_id ?? caller.cwd) && checkouts.refOf(repo_id, caller).repoId;
    const { store } = conflicts.escalations;
    const listed = (status === 'pending' ? store.pending(repoId) : store.all(repoId))
      .filter((each) => ['pending', 'all', each.status].includes(status))
      .filter((each) => branch === undefined || each.branch === branch);
    return pageOf(listed.map(escalationReport), page);
  },
  toText: (page, { offset }) =>
    page.total === 0
      ? 'No escalations.'
      : [...page.results.map(escalationLine), ...moreLines(page, offset)].join('\n'),
});

const resolveEscalation = defineOperation({
  name: 'fleet_resolve_escalation',
  description:
    "Use only to record a person's decision on a class C conflict. A party to it is refused.",
  effect: 'writes',
  prose: ['resolution'],
  input: {
    ...escalationInput,
    resolution: prose.describe("The user's whole message, word for word."),
    winner: winner.optional().describe('The party that proceeds, if the user named it.'),
  },
  run({ escalation_id, agent_id, session_id, resolution, winner }, { conflicts }, caller) {
    const person = { ...caller, agentId: agent_id ?? caller.agentId };
    const relayer =
      caller.transport === 'window'
        ? undefined
        : { agentId: person.agentId, sessionId: caller.sessionId ?? session_id };
    return escalationReport(
      conflicts.escalations.resolve(escalation_id, { resolution, winner }, person, relayer),
    );
  },
  toText: (report) => [escalationLine(report), ...decisionLines(report)].join('\n'),
});

export const escalationOperations = [
  submitVerdict,
  getEscalation,
  listEscalations,
  resolveEscalation,
];

function verdictOf(given: z.output<typeof verdictInput>): Verdict {
  const { kind, merge_plan, winner, rationale, confidence, question } = given;
  if (kind === 'reconcile' && merge_plan) return { kind, merge_plan };
  if (kind === 'recommend' && winner) return { kind, winner, rationale, confidence };
  if (kind === 'defer_to_human' && question) return { kind, question };
  const needed = { reconcile: 'merge_plan', recommend: 'winner', defer_to_human: 'question' }[kind];
  const message = `A verdict of the kind ${kind} needs "${needed}".`;
  throw new CairnError('invalid_params', message, VERDICT_FORMS, { field: 'verdict' });
}
