import fc from 'fast-check';
import { expect, test } from 'vitest';
import { referee } from '../../../main/fleet/escalations/referee';

const side = (agent_id, severity, more = {}) => ({ agent_id, severity, left: false, ...more });
const recommend = (agent_id, winner) => ({ agent_id, verdict: { kind: 'recommend', winner } });
const merge = (agent_id) => ({ agent_id, verdict: { kind: 'reconcile', merge_plan: 'Both.' } });
const ask = (agent_id) => ({ agent_id, verdict: { kind: 'defer_to_human', question: 'Which?' } });

const [a, b] = [side('a', 'destructive'), side('b', 'ordinary')];
const gone = { left: true };
const agreed = [recommend('a', 'b'), recommend('b', 'b')];
const wrote = (first, second) => [
  { ...a, code: first },
  { ...b, code: second },
];

test.each([
  ['both are destructive', [a, side('b', 'removal', gone)], agreed, 'human_required'],
  ['winners differ', [a, b], [recommend('a', 'a'), recommend('b', 'b')], 'human_required'],
  ['a plan stands against a winner', [a, b], [...agreed, merge('c')], 'human_required'],
  ['one asks for a person', [a, b], [...agreed, ask('c')], 'human_required'],
  ['a removal has no verdict', [side('a', 'removal', gone), b], [], 'human_required'],
  ['a removal has verdicts', [side('a', 'removal'), b], agreed, 'human_confirm'],
  ['one side left', [{ ...a, ...gone }, b], [recommend('c', 'a')], 'auto_applied', ['b']],
  ['both wrote the same code', wrote('x', 'x'), [], 'auto_applied', ['a', 'b']],
  ['they wrote different code', wrote('x', 'y'), [], 'awaiting_verdict'],
  ['two agents agree', [a, b], agreed, 'auto_applied', ['b']],
  ['one agent recommends', [a, b], [recommend('c', 'a')], 'human_confirm'],
  ['there are merge plans', [a, b], [merge('a'), merge('b')], 'human_confirm'],
  ['neither was seen to edit', [a, b], [], 'awaiting_verdict'],
])('rules when %s', (_, sides, votes, status, winners = undefined) => {
  const ruling = referee({ sides, votes, mayWait: true });
  expect([ruling.status, ruling.winners]).toEqual([status, winners]);
});

test('asks for a person when no verdict can be waited for', () => {
  expect(referee({ sides: [a, b], votes: [], mayWait: false }).status).toBe('human_required');
});

const anySide = (agent_id, severities) =>
  fc.record({
    agent_id: fc.constant(agent_id),
    severity: fc.constantFrom(...severities),
    left: fc.boolean(),
    code: fc.constantFrom(undefined, 'x', 'y'),
  });
const anyVote = (agent) =>
  fc.oneof(
    { arbitrary: fc.constant(recommend(agent, 'a')), weight: 6 },
    fc.constantFrom(recommend(agent, 'b'), merge(agent), ask(agent)),
  );
const anyCase = (severity) =>
  fc.record({
    sides: fc.tuple(
      anySide('a', [severity]),
      anySide('b', ['additive', 'ordinary', 'destructive']),
    ),
    votes: fc.subarray(['a', 'b', 'c', 'd']).chain((agents) => fc.tuple(...agents.map(anyVote))),
    mayWait: fc.boolean(),
  });

test('the order of verdicts and of sides never counts', () => {
  const statuses = new Set();
  const property = fc.property(anyCase('destructive'), fc.gen(), (given, generate) => {
    const shuffled = (list) => generate(fc.shuffledSubarray, list, { minLength: list.length });
    const other = { ...given, sides: shuffled(given.sides), votes: shuffled(given.votes) };
    statuses.add(referee(given).status);
    expect(referee(other)).toEqual(referee(given));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
  expect(statuses.size).toBe(4);
});

test('a removal is never settled automatically', () => {
  const property = fc.property(anyCase('removal'), (given) => {
    expect(referee(given).status).toMatch(/^human_/);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
