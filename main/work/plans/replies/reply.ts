import { clipped } from '../../../platform/wording';
import { CHOICES, type Choice } from '../plan';
import { readClauses, type Clause, type Edit } from './clauses';
import { APPROVAL } from './phrases';

/** Reading a reply takes time that grows faster than its length. */
export const MAX_REPLY_LENGTH = 4000;

export type Reply =
  | { verdict: 'approve' }
  | { verdict: 'edit'; edits: Edit[] }
  | { verdict: 'deny' }
  | { verdict: 'unclear'; reason: string };

const MENTIONS_GOING_ON = new RegExp(`\\d|\\b(?:${APPROVAL}|wait|yet)\\b`, 'i');

/**
 * Reads a person's answer to a plan. It approves only when every word is understood, so that no
 * wording, however odd, can pass for consent because it holds a word such as "go".
 */
export function readReply(typed: string, stepCount: number): Reply {
  if (typed.length > MAX_REPLY_LENGTH) return unclear('The reply is too long to read.');
  const { clauses, rest } = readClauses(tidied(typed), stepCount);
  const has = (kind: Clause['kind']): boolean => clauses.some((clause) => clause.kind === kind);
  const edits = clauses.filter((clause) => 'steps' in clause);

  if (has('denial')) {
    const isMixed = has('approval') || edits.length > 0 || MENTIONS_GOING_ON.test(rest);
    const isQuestion = rest.startsWith('?');
    return isMixed || isQuestion
      ? unclear('The reply may or may not refuse.')
      : { verdict: 'deny' };
  }
  if (rest) return unclear(`This was not understood: "${clipped(rest, 120)}".`);
  if (edits.length === 0 && !has('approval') && !has('assent')) {
    return unclear('The reply says neither yes nor no.');
  }
  return edits.length > 0 ? { verdict: 'edit', edits } : { verdict: 'approve' };
}

const CHOICE_WORDS: Record<Choice, string> = {
  fix: 'fix|retry|try again|fix and retry',
  skip: 'skip',
  stop: 'stop|cancel|abort',
};

/** Reads the answer to a plan that a failed step has halted. */
export function readChoice(typed: string): Choice | undefined {
  if (typed.length > MAX_REPLY_LENGTH) return undefined;
  const object = '(?: it| that| (?:the|this|that) (?:step|plan))?';
  return CHOICES.find((choice) => {
    const whole = `^(?:please )?(?:${CHOICE_WORDS[choice]})${object}(?:,? please)?[.!]?$`;
    return new RegExp(whole, 'i').test(tidied(typed));
  });
}

function unclear(reason: string): Reply {
  return { verdict: 'unclear', reason };
}

function tidied(typed: string): string {
  return typed
    .replace(/[‘’]/g, "'")
    .replace(/\uFE0F|\uFEFF|\p{Emoji_Modifier}/gu, '')
    .replace(/\s+/g, (space) => (/[\r\n]/.test(space) ? '\n' : ' '))
    .trim()
    .replace(/^(["'`]|\*\*)([^"`]+)\1$/, '$2');
}
