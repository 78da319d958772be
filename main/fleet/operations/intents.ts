import { z } from 'zod';
import { noteLines, notesAbout } from '../../notes';
import { CairnError } from '../../platform/errors';
import { clipped, counted } from '../../platform/wording';
import { agentInput, poolInput } from '../pool';
import { deadEndText, mildAdvice, section, shortList, assessmentText } from '../claims/text';
import { readDeclaration, assess, type Reading, type Assessment } from '../claims/declaring';
import { readIntent } from '../claims/intent';
import { conflictsOf, reportOf } from '../claims/overlaps';
import { overlap } from '../claims/targets';
import { idOf } from '../claims/work';
import { defineOperation, type FleetServices } from './services';

const NOTES_LISTED = 5;
const NOTES_CHARACTERS = 1500;
/** Each symbol's history is read whole, which a wide glob must not make a call wait for. */
const MAX_HISTORIES = 40;

export const declarationInput = {
  ...poolInput,
  ...agentInput,
  touched: z
    .array(z.string().trim().min(1).max(1000))
    .min(1)
    .max(500)
    .describe('Symbols, files or globs.'),
  // `readIntent` checks it, and names the valid forms.
  intent: z.unknown().meta({
    type: 'object',
    description:
      'One key: refactor {pattern: change_signature|move_symbol|…}, cleanup {kind: dead_code|…}, ' +
      'bug_fix, feature_add, test_add or docs {}.',
  }),
  assignment: z.string().trim().max(10_000).optional().describe('Your task.'),
};

export const preflight = defineOperation({
  name: 'fleet_preflight',
  description:
    'Use to look before you claim: who else works on these symbols, what calls them, and the ' +
    'memories and dead ends there. It registers nothing.',
  effect: 'reads',
  input: {
    ...declarationInput,
    agent_id: declarationInput.agent_id.optional(),
    intent: declarationInput.intent.optional(),
  },
  async run(input, services, caller) {
    const { conflicts } = services;
    const reading = await readDeclaration(input, services, caller);
    const known = await knownAbout(reading, services);
    const { declared } = reading;
    const found = conflictsOf(declared, conflicts.claims.current(declared.repoId));
    return { ...assess(reading, found, conflicts), ...known };
  },
  toText: forecastText,
});

export const publishIntent = defineOperation({
  name: 'fleet_publish_intent',
  description: 'Use before you edit, when other agents share the repository: claims the symbols.',
  effect: 'writes',
  prose: ['intent', 'assignment'],
  input: declarationInput,
  async run(input, services, caller) {
    const { conflicts } = services;
    const reading = await readDeclaration(input, services, caller);
    const known = await knownAbout(reading, services);
    services.fleet.roster.join(reading.declared, input.agent_id);
    const { claim, conflicts: found } = conflicts.claims.take(reading.declared);
    const assessment = assess(reading, found, conflicts);
    const granted = assessment.coordination.every(({ owner }) => owner === input.agent_id);
    return { intent_id: idOf(claim), granted, ...assessment, ...known };
  },
  toText: (answer) =>
    `${answer.intent_id} is live. ${answer.granted ? 'The claim is yours' : 'Another agent owns some of it'}.\n` +
    forecastText(answer),
});

export const withdrawIntent = defineOperation({
  name: 'fleet_withdraw_intent',
  description: 'Use when you are done with an intent, or give it up, so that others may proceed.',
  effect: 'writes',
  input: {
    ...poolInput,
    ...agentInput,
    intent_id: z.string().trim().min(1).optional().describe('By default, all of yours.'),
    touched: declarationInput.touched.optional().describe('Only your intents on these.'),
    intent: declarationInput.intent.optional().describe('Only your intents of this kind.'),
    assignment: declarationInput.assignment.describe(
      'Ignored, so that a declaration can be resent.',
    ),
  },
  async run(input, services, caller) {
    const { agent_id, intent_id, branch, touched } = input;
    const { conflicts, fleet } = services;
    const { repoId } = services.checkouts.refOf(input.repo_id, caller);
    const reading = touched && (await readDeclaration({ ...input, touched }, services, caller));
    const kind = input.intent === undefined ? undefined : readIntent(input.intent);
    fleet.roster.require(repoId, agent_id);

    const own = fleet.claims.all({ repoId, agentId: agent_id, source: 'intent' });
    const ended = own
      .filter((each) => intent_id === undefined || idOf(each) === intent_id)
      .filter((each) => branch === undefined || each.branch === branch)
      .filter((each) => kind === undefined || each.intent === kind)
      .filter((each) => !reading || overlap(each.targets, reading.declared.targets));
    if (intent_id !== undefined && ended.length === 0) {
      const fix = own.length > 0 ? `Its intents are ${shortList(own.map(idOf))}.` : 'It has none.';
      const message = `${agent_id} has no live intent "${clipped(intent_id, 80)}" here.`;
      throw new CairnError('not_found', message, fix);
    }
    await conflicts.seeSavesOn(ended);
    fleet.claims.end(ended);
    return { repo_id: repoId, results: ended.map(reportOf), total: ended.length };
  },
  toText: ({ results, total }) =>
    total === 0
      ? 'You had no such live intent.'
      : `Withdrew ${counted(total, 'intent')}: ${shortList(results.map(({ id }) => id))}.`,
});

async function knownAbout({ query, around, inside }: Reading, services: FleetServices) {
  const { checkout } = query;
  const { history } = services;
  const isFew = inside.length <= MAX_HISTORIES;
  const ids = isFew ? inside : history.records.mostWorkedOn(checkout.repoId, inside, MAX_HISTORIES);
  const deadEnds = history.deadEnds
    .of(checkout, ids)
    .sort((a, b) => b.backed_out_by - a.backed_out_by);
  return {
    ...(await notesAbout(services.anchors, checkout.repoId, around, NOTES_LISTED)),
    dead_ends: deadEnds.slice(0, NOTES_LISTED),
    dead_ends_total: deadEnds.length,
  };
}

function forecastText(answer: Assessment & Awaited<ReturnType<typeof knownAbout>>): string {
  const advice =
    answer.conflict_class === 'C'
      ? 'this collides with destructive work. Leave it to its owner, or ask for a decision with fleet_record_episode.'
      : mildAdvice(answer);
  return assessmentText(answer, advice, [
    ...noteLines(answer, NOTES_CHARACTERS),
    ...section('Dead ends', answer.dead_ends.map(deadEndText), answer.dead_ends_total),
  ]);
}
