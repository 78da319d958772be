import { CairnError } from './errors';
import { isObject } from './json';
import { matchShapes, privateKeys, type SecretMatch } from './secret-shapes';

/** What stands in the place of a credential. It is a name, so that masked code still parses. */
export const MASK = 'REDACTED_SECRET';

/** Where a credential is, and of what kind. It never holds the credential itself. */
export interface Secret {
  /** Such as `a GitHub token`. */
  kind: string;
  line: number;
}

/** Replaces each credential with `MASK`. Every line keeps its number, and all else its text. */
export function maskSecrets(text: string): string {
  return masking(text, matchShapes(text));
}

/** For a text from which lines are to be picked. It also masks a value below its name: all others show within their line. */
export function maskAcrossLines(text: string): string {
  return masking(text, VALUE_BELOW.test(text) ? matchShapes(text) : privateKeys(text));
}

/** A telling name whose value may be on the next line. */
const VALUE_BELOW =
  /(?:secret|token|key|pass(?:word)?)(?:: \w+)?["' =(]{0,5}\r?\n +(?:["'`]|value: )/i;

/** What a `MASK` stands for, and its line once that is masked and trimmed. */
export interface MaskedValue {
  value: string;
  line: string;
}

/** One for each `MASK` in the masked text. One that was there already stands for itself. */
export function maskedValuesIn(text: string): MaskedValue[] {
  const matches = matchShapes(text);
  const spelled = [...text.matchAll(new RegExp(MASK, 'g'))].map(({ index }) => {
    return { start: index, end: index + MASK.length };
  });
  const spans = [...matches, ...spelled].sort((a, b) => a.start - b.start);
  const lines = masking(text, matches)
    .split('\n')
    .flatMap((line) => line.split(MASK).fill(line.trim()).slice(1));
  return spans.map(({ start, end }, index) => {
    return { value: text.slice(start, end), line: lines[index] ?? '' };
  });
}

/** Masks every string in plain data. What holds no credential is given back, not copied. */
export function maskDeep<Value>(value: Value): Value {
  if (typeof value === 'string') return maskSecrets(value) as Value;
  if (Array.isArray(value)) {
    const items = value.map(maskDeep);
    return items.some((item, index) => item !== value[index]) ? (items as Value) : value;
  }
  if (!isObject(value) || ArrayBuffer.isView(value)) return value;
  let copy: Record<string, unknown> | undefined;
  for (const name in value) {
    const inner = value[name];
    const masked = typeof inner === 'string' ? maskField(name, inner) : maskDeep(inner);
    if (!Object.is(masked, inner)) (copy ??= { ...value })[name] = masked;
  }
  return (copy ?? value) as Value;
}

/** As `maskSecrets`, for a stored text that may be JSON, whose escapes would hide a credential. */
export function maskStored(text: string): string {
  let data: unknown;
  try {
    data = /^\s*[{[]/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    // It only begins like JSON.
  }
  if (data === undefined) return maskSecrets(text);
  const masked = maskDeep(data);
  return masked === data ? text : JSON.stringify(masked, null, text.includes('\n') ? 2 : 0);
}

/** The credentials in `text`, one for each line that has any. */
export function findSecrets(text: string): Secret[] {
  const byLine = new Map<number, Secret>();
  let line = 1;
  let nextBreak = text.indexOf('\n');
  for (const { kind, start } of matchShapes(text)) {
    for (; nextBreak >= 0 && nextBreak < start; line++) {
      nextBreak = text.indexOf('\n', nextBreak + 1);
    }
    if (!byLine.has(line)) byLine.set(line, { kind, line });
  }
  return [...byLine.values()];
}

/** Fails with `secret` if a text, or any string in plain data, holds a credential. */
export function refuseSecrets(value: unknown, subject = 'The text', details: object = {}): void {
  const secrets = textsIn(value).flatMap(findSecrets);
  const [first] = secrets;
  if (!first) return;
  throw new CairnError(
    'secret',
    `${subject} holds what looks like a secret: ${first.kind}. Nothing was saved.`,
    'Leave the credential out and say where it is kept, such as the name of its variable.',
    { secrets, ...details },
  );
}

/** For an edit of text that was shown masked: the mask must not replace what its author wrote. */
export function refuseMasking(before: string, after: string, name: string): void {
  if (after.split(MASK).length <= before.split(MASK).length || maskSecrets(before) === before)
    return;
  throw new CairnError(
    'secret',
    `${name} holds a credential, which this edit would replace with ${MASK}. Nothing was saved.`,
    'Edit the file by hand, or leave that passage out.',
  );
}

function masking(text: string, matches: SecretMatch[]): string {
  let masked = '';
  let from = 0;
  for (const { start, end } of matches) {
    masked += text.slice(from, start) + MASK;
    from = end;
  }
  return masked + text.slice(from);
}

/** In `{ "password": … }`, only the field's name shows what the value is. */
const TELLING_NAME = /(?:pass(?:word|wd|phrase)?|pwd|secret|token|.key)$/i;

function maskField(name: string, text: string): string {
  const masked = maskSecrets(text);
  if (masked !== text || !TELLING_NAME.test(name)) return masked;
  return matchShapes(assignment(name, text)).length > 0 ? MASK : text;
}

function textsIn(value: unknown, name = ''): string[] {
  if (typeof value === 'string') return [TELLING_NAME.test(name) ? assignment(name, value) : value];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [key, ...textsIn(inner, key)]);
}

function assignment(name: string, text: string): string {
  return `${name}: "${text}"`;
}
