import { CairnError } from '../../../../platform/errors';
import { clipped } from '../../../../platform/wording';
import { isStopWord, wordsOf } from '../../../../search';

const MAX_BYTES = 256 * 1024;
const MAX_LESSONS = 50;
const ADVICE =
  'Name a concrete action and when to take it, such as "Run the migrations before the API tests".';

/** Asks for more effort or a better attitude, which says nothing of what to do. */
const EXHORTATION =
  /\b(?:careful\w*|care|cautio\w+|attenti\w+|mindful|aware|diligent\w*|thorough\w*|vigilant|harder|better|properly|correctly|sloppy|watch out|keep an eye|in mind|best practices?|think|(?:be|more|less) \w+ly|be (?:more|less))\b/i;

/** Words that could stand in a lesson about anything. */
const GENERAL = new Set(
  `able act acting action actually advance anything approach around assume assumptions attention
  attentive avoid aware bad best better bit break bug bugs calm care careful carefully caution cautious
  change changes check clean cleaner clear clearly closely closer code coding common communicate
  communication concentrate correct correctly detail details diligent doing don double down effort
  efficient errors everything extra eye fail fast faster fine fix focus focused follow forget forward
  future general go going good great happen hard harder improve issues job keep kind learn learned
  less lesson lessons like little look lot making mess mind mindful mistake mistakes more much n na
  none nothing ok okay patient pay plan planning practice practices problems proper properly quality
  quicker really repeat right rush sense sloppy slow smart smarter something stay stop stuff take task
  tasks tbd thing things think thinking thorough thoroughly todo try twice vigilant watch way well went
  work worked working works write wrong ahead first get gets let make need needs new next prior remember time use used using
  distracted expected fewer hasty problem simple test testing
  understand`.split(/\s+/),
);

/** Its words are all general, but it says when to test. */
const ORDERS_TESTS = /\btests?\b.* (?:first|before|after)\b/i;
const NAMES_CODE = /`[^`]+`|\w[_./]\w|[a-z][A-Z]|\s--?\w|\d/;
/** An exhortation and its topic ("be careful with the database") stay below this. */
const WORDS_BESIDE_EXHORTATION = 3;

/** The checks that a new experience and a correction both pass. */
export function requireFit(fields: object, lessons?: readonly string[]): void {
  const whole = Object.values(fields).flat().join('\n');
  if (Buffer.byteLength(whole) > MAX_BYTES || (lessons?.length ?? 0) > MAX_LESSONS) {
    const message = `An experience holds at most 256 KB and ${MAX_LESSONS} lessons.`;
    throw new CairnError('too_large', message, 'Keep the lessons, and leave logs and code out.');
  }
  if (lessons?.length === 0)
    throw new CairnError('invalid_params', 'An experience needs a lesson.', ADVICE, {
      field: 'lessons',
    });
  for (const lesson of lessons ?? []) {
    const reason = whyNotActionable(lesson);
    if (!reason) continue;
    const message = `The lesson "${clipped(lesson, 120)}" is too vague to act on: ${reason}. Nothing was saved.`;
    throw new CairnError('refused', message, ADVICE, { field: 'lessons' });
  }
}

export function whyNotActionable(lesson: string): string | undefined {
  const specific = wordsOf(lesson).filter((word) => !isStopWord(word) && !GENERAL.has(word));
  if (specific.length === 0 && !ORDERS_TESTS.test(lesson)) return 'it names nothing specific to do';
  if (NAMES_CODE.test(lesson)) return undefined;
  if (specific.length === 1 && !/\s/.test(lesson.trim())) return 'it is a topic, not an action';
  const isExhortation = EXHORTATION.test(lesson) && specific.length < WORDS_BESIDE_EXHORTATION;
  return isExhortation ? 'it asks for more care, and does not say what to do' : undefined;
}
