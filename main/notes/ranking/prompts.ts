import { termsOf, tokensOf, type Term } from '../../search';

export interface Reading {
  path: 'hot' | 'fast';
  /** Why that path, for people. */
  reason: string;
  /** What to search for: the prompt and, if it leans on an earlier one, that too. */
  queries: string[];
}

const SHORT_PROMPT_WORDS = 20;
const SESSIONS_KEPT = 500;
const KEPT_LENGTH = 4000;
const LEAST_SHARED = 0.4;

const NEW_CLAUSE =
  /[.?!;]\s+|[。？！；\n]|,? (?:and also|and then|as well as|plus)\b|, (?:and|also|then)\b/i;
const CONTINUES =
  /^\W*((ok|okay|yes|so|but)\W+)?(and|also|what about|how about|same for|why\W*$|go on|continue|tell me more)/i;
const REFERS_BACK = /\b(it|that|this|those|these|them)\b/i;

/** Chooses each prompt's path, remembering what each recent session last asked. */
export class Prompts {
  private readonly lastBySession = new Map<string, string>();

  /** A preview leaves the session as it was. */
  read(prompt: string, sessionId: string | undefined, { isPreview = false } = {}): Reading {
    const last = sessionId === undefined ? undefined : this.lastBySession.get(sessionId);
    const reading = readPrompt(prompt, last, sessionId !== undefined);
    if (sessionId !== undefined && !isPreview) {
      this.lastBySession.delete(sessionId);
      this.lastBySession.set(sessionId, reading.queries.at(-1)!.slice(0, KEPT_LENGTH));
      const [oldest] = this.lastBySession.keys();
      if (this.lastBySession.size > SESSIONS_KEPT) this.lastBySession.delete(oldest!);
    }
    return reading;
  }
}

function readPrompt(prompt: string, last: string | undefined, isInSession: boolean): Reading {
  const take = (path: Reading['path'], reason: string, ...earlier: string[]): Reading => {
    return { path, reason, queries: [prompt, ...earlier] };
  };
  if (last === undefined && isInSession) return take('fast', 'It is the first of its session.');

  const isShort = tokensOf(prompt).length < SHORT_PROMPT_WORDS;
  const topics = topicsOf(prompt);
  if (last !== undefined) {
    const follows = "It follows up on the session's last prompt.";
    const continues = CONTINUES.test(prompt);
    const leans = continues ? topics.length <= 2 : REFERS_BACK.test(prompt) && topics.length <= 1;
    if (leans) return take('hot', follows, last);
    const before = topicsOf(last);
    const shared = sharedTopicCount(topics, before);
    const least = Math.min(topics.length, before.length) * LEAST_SHARED;
    if (shared > 0 && (continues || shared >= least)) return take('hot', follows);
  }
  if (!isShort) return take('fast', `It has ${SHORT_PROMPT_WORDS} words or more.`);
  if (hasSeveralTopics(prompt)) return take('fast', 'It is on more than one topic.');
  return take('hot', 'It is short, and on one topic.');
}

function hasSeveralTopics(prompt: string): boolean {
  const clauses = prompt.split(NEW_CLAUSE).map(topicsOf);
  const [first = [], ...others] = clauses.filter(({ length }) => length >= 2);
  return others.some((other) => sharedTopicCount(first, other) === 0);
}

function topicsOf(text: string): Term[] {
  return termsOf(text).filter(({ isCommon }) => !isCommon);
}

function sharedTopicCount(terms: Term[], others: Term[]): number {
  return terms.filter(({ stem }) => others.some((other) => other.stem === stem)).length;
}
