/**
 * Phrases that speak for or against a choice. Each is a regular expression that must match whole
 * words of a request's text, so a plain phrase is one too.
 */
export interface Cues {
  /** Settles it. These are the triggers that the user has added. */
  always?: string[];
  /** Nearly settles it. */
  triggers?: string[];
  /** Usually means it. */
  signals?: string[];
  /** Leans towards it. */
  hints?: string[];
  against?: string[];
}

export interface Evidence {
  score: number;
  /** The words that counted most. */
  phrase?: string;
}

const WEIGHTS = { always: 25, triggers: 4, signals: 2, hints: 1, against: -2.5 } as const;
/** A second cue of one strength mostly repeats what the first said. */
const REPEAT_SHARE = 0.3;

const compiled = new WeakMap<readonly string[], RegExp[]>();

export function weigh(cues: Cues, text: string): Evidence {
  const evidence: Evidence = { score: 0 };
  for (const [strength, weight] of Object.entries(WEIGHTS)) {
    const found = phrasesIn(text, cues[strength as keyof Cues]);
    if (found.length === 0) continue;
    evidence.score += weight * (1 + REPEAT_SHARE * Math.min(found.length - 1, 2));
    if (weight > 0) evidence.phrase ??= found[0]?.[0];
  }
  return evidence;
}

/** The first match of each phrase that `text` holds. */
export function phrasesIn(text: string, phrases: readonly string[] | undefined): RegExpExecArray[] {
  if (!phrases) return [];
  if (!compiled.has(phrases)) compiled.set(phrases, phrases.map(compilePhrase));
  return compiled.get(phrases)!.flatMap((phrase) => {
    const match = phrase.exec(text);
    return match ? [match] : [];
  });
}

export function says(text: string, phrases: readonly string[] | undefined): boolean {
  return phrasesIn(text, phrases).length > 0;
}

/** Throws a SyntaxError for a phrase that is no regular expression. */
export function compilePhrase(phrase: string): RegExp {
  return new RegExp(`(?<!\\w)(?:${phrase})(?!\\w)`, 'i');
}

export function phrasesOf({
  always = [],
  triggers = [],
  signals = [],
  hints = [],
}: Cues): string[] {
  return [...always, ...triggers, ...signals, ...hints];
}
