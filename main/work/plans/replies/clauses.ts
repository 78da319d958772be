import {
  APPROVAL,
  ASSENT,
  COURTESY,
  DENIAL,
  DOUBT,
  oneOf,
  SUPPLEMENT,
  UNWANTED,
  WANTED,
} from './phrases';
import { NAMED_STEP, numbersIn, STEP, STEPS } from './step-numbers';

interface Rewording {
  kind: 'replace' | 'extend';
  steps: number[];
  text: string;
}

export type Edit =
  | { kind: 'skip' | 'only'; steps: number[] }
  | Rewording
  /** `steps` are those that it names, and `after` is 0 for the start of the plan. */
  | { kind: 'add'; steps: number[]; after: number; text: string };

export type Clause = Edit | { kind: 'approval' | 'assent' | 'denial' | 'courtesy' };

/** Reads clauses from the left for as long as it understands them, and gives what is left over. */
export function readClauses(reply: string, stepCount: number): { clauses: Clause[]; rest: string } {
  const clauses: Clause[] = [];
  let rest = reply.replace(JOINTS, '');
  while (rest) {
    const found = clauseAt(rest, stepCount);
    if (!found) break;
    clauses.push(found.clause);
    rest = rest.slice(found.length).replace(JOINTS, '');
  }
  return { clauses, rest };
}

type Parts = Partial<Record<string, string>>;

interface Form {
  pattern: RegExp;
  /** Set when free text follows the pattern. */
  takesText?: boolean;
  read: (parts: Parts, stepCount: number) => Clause | undefined;
}

/** An ellipsis trails off, and a full stop inside a word or a number joins nothing. */
const MARK = '[,;!·—–\\n]|\\.(?=\\s|$)|-(?= )';
const JOINING_WORD = '(?:and|then|also|but|plus|otherwise)\\b';
const JOINTS = new RegExp(`^(?: |${MARK}|${JOINING_WORD})+`, 'i');
const JOINT = `(?: ?(?:${MARK})| ${JOINING_WORD})(?: |\\n|${JOINING_WORD}){0,8}`;
const WORD_END = `(?=$| |${MARK})`;

const SKIP = oneOf(
  "(?:let'?s |you can )?(?:skip|drop|remove|omit|delete|leave out|without|except(?: for)?)",
  "(?:do not|don'?t) (?:do|run|bother with)|no need for",
  '(?:(?:approve|do|run) )?(?:all(?: steps| of them)?|everything),? (?:but|except(?: for)?)',
);
const ONLY = '(?:(?:do|run|keep|approve) )?(?:only|just)(?: (?:do|run|keep))?';
const ADD = '(?:add|insert)(?: ?: ?| )';
const A_STEP = '(?:(?:an? |one )?(?:new |extra |more |another )?step)';
const PLACE = oneOf(
  `(?:right )?after (?<after>${STEP})`,
  `(?:right )?before (?<before>${STEP})`,
  `between (?<from>${STEP}) and (?<to>${STEP})`,
  '(?<end>at the end|as the last step)',
  '(?<start>at the (?:start|beginning)|as the first step)',
);
const REASON = '(?:,? (?:because|since) (?!i |we )[^,.;?!\\n]+)?';

/** `step 3:`, `for step 3,` or `steps 3 and 4`, before a word on them. */
const ABOUT = '(?:(?:for|in|on|as for) )?';
const THEN = '(?: ?[,:—–] ?| - | )';

const STARTS_EDIT = oneOf(
  `${ABOUT}(?=\\D|\\d+:|\\d+ (?:is|can))${STEPS}${THEN}(?:${UNWANTED}|${WANTED})(?=$|${JOINT})`,
  `(?:${SKIP}|${ONLY}|skip:|only:) ?${STEPS}(?=$|${JOINT}| please)`,
  `(?:for|in|on|change|replace) ${NAMED_STEP}|for \\d+[,:]|${NAMED_STEP}(?::| should)`,
  `(?:add|insert) ?:|${ADD}(?:${A_STEP}\\b|[^,.;\\n]{1,200} (?:after|before) ${STEP}(?=$|${JOINT}))`,
  `(?:after|before) ${STEP},? add\\b`,
);
const CLOSING = `(?:[.;\\n]|, otherwise) ?(?:${APPROVAL})|,? (?:and )?then go(?: ahead)?|,? (?:please|thanks)`;
const END = `(?=$|${JOINT}| (?:${COURTESY}|${SKIP}|${ONLY}|add(?=:))\\b)`;
/** Free text runs to the next edit, or to the words that close the reply. */
const TEXT = new RegExp(
  `^.+?(?=(?:${CLOSING})?[.!]*$|${JOINT}(?:please )?(?:${STARTS_EDIT}))`,
  'is',
);

/** Tried in order, at the start of what is left of the reply. */
const FORMS: Form[] = [
  form(`(?:${SKIP}):? ?(?<steps>${STEPS})${REASON}${END}`, listing('skip')),
  form(`${ABOUT}(?<steps>${STEPS})${THEN}(?:${UNWANTED})${REASON}${END}`, listing('skip')),
  form(`${ABOUT}${STEPS}${THEN}(?:${WANTED})${END}`, () => ({ kind: 'courtesy' })),
  form(`${ONLY}:? ?(?<steps>${STEPS})${REASON}${END}`, listing('only')),
  form(`(?:do |run )?(?<steps>${STEPS}) only${END}`, listing('only')),
  beforeText(`${ADD}${A_STEP} (?:${PLACE})(?: to | that |[:,] ?| - )`, addition),
  beforeText(`${ADD}(?:${PLACE})[:,] ?`, addition),
  form(`${ADD}(?:${A_STEP}(?: to |: ))?(?<text>[^\\n;]+?),? (?:${PLACE})${END}`, addition),
  beforeText(`(?:${PLACE}),? ${ADD}(?:${A_STEP} to )?`, addition),
  beforeText(`(?:for|in|on) (?<steps>${NAMED_STEP})(?: ?[,:—–] ?| - | (?!and |or ))`, remark),
  beforeText(`for (?<steps>${STEP})[,:] ?`, remark),
  beforeText(`(?:change|replace|swap) (?<steps>${STEP})(?: to| with| for|:) `, replacement),
  beforeText(`instead of (?<steps>${STEP}),? `, replacement),
  beforeText(`(?<steps>${NAMED_STEP})(?:: ?| should (?=use |be done ))`, remark),
  form(`(?:${COURTESY})${WORD_END}`, () => ({ kind: 'courtesy' })),
  form(`(?:${DENIAL})${END}`, () => ({ kind: 'denial' })),
  form(`(?:${APPROVAL})${WORD_END}`, () => ({ kind: 'approval' })),
  form(`(?:${ASSENT})${WORD_END}`, () => ({ kind: 'assent' })),
];

function clauseAt(text: string, stepCount: number): { clause: Clause; length: number } | undefined {
  for (const { pattern, takesText, read } of FORMS) {
    const match = pattern.exec(text);
    if (!match) continue;
    const free = takesText ? (TEXT.exec(text.slice(match[0].length))?.[0] ?? '') : '';
    const clause = read({ text: free, ...match.groups }, stepCount);
    return clause && { clause, length: match[0].length + free.length };
  }
  return undefined;
}

function form(source: string, read: Form['read']): Form {
  return { pattern: new RegExp(`^(?:${source})`, 'is'), read };
}

function beforeText(source: string, read: Form['read']): Form {
  return { ...form(source, read), takesText: true };
}

function listing(kind: 'skip' | 'only'): Form['read'] {
  return ({ steps = '' }, stepCount) => {
    const numbers = numbersIn(steps, stepCount);
    return numbers.length > 0 ? { kind, steps: numbers } : undefined;
  };
}

function replacement({ steps = '', text = '' }: Parts, stepCount: number): Rewording | undefined {
  if (!isInstruction(text)) return undefined;
  return { kind: 'replace', steps: numbersIn(steps, stepCount), text: text.trim() };
}

/** Words on a step that do not say whether they take its place. */
function remark(parts: Parts, stepCount: number): Edit | undefined {
  const edit = replacement(parts, stepCount);
  return edit && SUPPLEMENT.test(edit.text) ? { ...edit, kind: 'extend' } : edit;
}

function addition({ text = '', ...place }: Parts, stepCount: number): Edit | undefined {
  const numberOf = (step = ''): number | undefined => numbersIn(step, stepCount)[0];
  const previous = numberOf(place.after ?? place.from);
  const next = numberOf(place.before ?? place.to);
  const isApart = previous !== undefined && next !== undefined && next !== previous + 1;
  if (isApart || !isInstruction(text) || new RegExp(`^${A_STEP}$`, 'i').test(text))
    return undefined;

  const edge = place.end ? stepCount : 0;
  const after = previous ?? (next === undefined ? edge : next - 1);
  const steps = [previous, next].filter((step) => step !== undefined);
  return { kind: 'add', steps, after, text: text.trim() };
}

function isInstruction(text: string): boolean {
  const prose = text.trim().replace(/`[^`]+`/g, 'code');
  return /\p{L}/u.test(prose) && !DOUBT.test(prose);
}
