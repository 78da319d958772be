import { CairnError } from '../../../../platform/errors';
import { oneLine } from '../../../../platform/wording';
import type { Confidence, Outcome } from './experience';

export interface Reflection {
  outcome?: Outcome;
  description?: string;
  /** Why it went as it did. */
  cause?: string;
  lessons: string[];
  confidence?: Confidence;
}

const FORM =
  'I succeeded / failed / partially succeeded at X because Y. Next time I should Z. Confidence: low.';

const CONFIDENCE = /[ (]{0,3}\bconfidence(?: level)?(?: is)?[\s:=*-]*(low|medium|high)\b[.)*]*/i;
const NEXT_TIME =
  /\b(?:next time|in (?:the )?future)(?:,?\s+(?:I|we)(?: should| will| must| need to| would|['’]ll)\b:?|[,:])/i;
const VERDICT =
  /^\W*(?:I|we) (?:have |only )?(partially |partly )?(succeeded|failed)( partially| partly)?(?: (?:at|in|with|on|to))?\b/i;

/** Splits the one-paragraph form into fields. Parts that it lacks stay undefined. */
export function splitReflection(given: string): Reflection {
  const text = oneLine(given);
  const confidence = CONFIDENCE.exec(text)?.[1]?.toLowerCase() as Confidence | undefined;
  const [account = '', ...resolutions] = text.replace(CONFIDENCE, '').split(NEXT_TIME);
  const lessons = resolutions.map(sentence).filter((lesson) => lesson !== '');

  const verdict = VERDICT.exec(account);
  if (!verdict) return { lessons, confidence };
  const [task = '', ...causes] = account.slice(verdict[0].length).split(/\bbecause\b/i);
  const whole = verdict[2]?.toLowerCase() === 'failed' ? 'failure' : 'success';
  return {
    outcome: (verdict[1] ?? verdict[3]) ? 'partial' : whole,
    description: sentence(task) || undefined,
    cause: sentence(causes.join('because')) || undefined,
    lessons,
    confidence,
  };
}

export function missingField(field: string, hasReflection: boolean, values: string): CairnError {
  const cause = hasReflection ? ', and the reflection does not give it' : '';
  const other = field === 'task_type' ? '' : `, or a "reflection" in this form: ${FORM}`;
  const fix = `Give "${field}" as ${values}${other || '.'}`;
  return new CairnError('invalid_params', `The argument "${field}" is missing${cause}.`, fix, {
    field,
  });
}

function sentence(part: string): string {
  return part.trim().replace(/[.,;]$/, '');
}
