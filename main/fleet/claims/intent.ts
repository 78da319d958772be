import { CairnError } from '../../platform/errors';
import { isObject } from '../../platform/json';
import { clipped } from '../../platform/wording';

/** What work can do to the work of others, from the least severe to the most. */
const SEVERITIES = ['additive', 'ordinary', 'destructive', 'removal'] as const;
export type Severity = (typeof SEVERITIES)[number];

const ADDITIVE_KINDS = ['feature_add', 'test_add', 'docs'];
const USUAL_KINDS = ['refactor', 'bug_fix', 'cleanup', ...ADDITIVE_KINDS];
const DESTRUCTIVE_INTENTS = new Map<string, Severity>([
  ['refactor/change_signature', 'destructive'],
  ['refactor/move_symbol', 'removal'],
  ['cleanup/dead_code', 'removal'],
]);

const SNAKE_CASE = /^[a-z][a-z0-9]*(_[a-z0-9]+)*$/;
const MAX_WORD_LENGTH = 80;

/** Reads any form of an intent into its shortest: `kind`, or `kind/detail`. */
export function readIntent(given: unknown): string {
  const [kind, ...details] = wordsOf(given) ?? [];
  if (kind === undefined || !isWord(kind)) throw unknownShape(given);
  // Agents add remarks beside the detail that counts, and a destructive one must not hide among them.
  const intents = details.map((detail) => `${kind}/${asWord(detail)}`);
  const destructive = intents.filter((intent) => DESTRUCTIVE_INTENTS.has(intent));
  const named = intents.filter((intent) => isWord(intent.slice(kind.length + 1)));
  return (
    destructive.find((intent) => severityOf(intent) === 'removal') ??
    destructive[0] ??
    named[0] ??
    kind
  );
}

export function severityOf(intent: string): Severity {
  if (ADDITIVE_KINDS.includes(intent.split('/')[0] ?? '')) return 'additive';
  return DESTRUCTIVE_INTENTS.get(intent) ?? 'ordinary';
}

export function isDestructive(severity: Severity): boolean {
  return isMoreSevere(severity, 'ordinary');
}

export function isMoreSevere(severity: Severity, than: Severity): boolean {
  return SEVERITIES.indexOf(severity) > SEVERITIES.indexOf(than);
}

export function mostSevere(severities: readonly Severity[]): Severity {
  return severities.reduce((worst, each) => (isMoreSevere(each, worst) ? each : worst), 'additive');
}

/** The kind, then the details. Undefined for anything that is no intent. */
function wordsOf(given: unknown): string[] | undefined {
  if (typeof given === 'string') return wordsOfText(given.trim());
  const [only, second] = isObject(given) ? Object.entries(given) : [];
  if (!only || second) return undefined;
  const [kind, inner] = only;
  if (typeof inner === 'string') return [kind, inner];
  if (!isObject(inner)) return undefined;
  return [kind, ...Object.values(inner).filter((value) => typeof value === 'string')];
}

function wordsOfText(text: string): string[] | undefined {
  if (!text.startsWith('{')) {
    const words = text.split('/');
    // A lone word may as well be a detail, and `dead_code` must not pass for an ordinary change.
    const isWhole = words.length === 2 || USUAL_KINDS.includes(text);
    return isWhole && words.every(isWord) ? words : undefined;
  }
  try {
    return wordsOf(JSON.parse(text));
  } catch {
    return undefined;
  }
}

function isWord(text: string): boolean {
  return text.length <= MAX_WORD_LENGTH && SNAKE_CASE.test(text);
}

/** `changeSignature` and `Change signature` are as destructive as `change_signature`. */
function asWord(text: string): string {
  return text
    .trim()
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/[\s-]+/g, '_')
    .toLowerCase();
}

function unknownShape(given: unknown): CairnError {
  return new CairnError(
    'invalid_params',
    `The argument "intent" cannot be ${clipped(JSON.stringify(given), 80)}.`,
    'Give "intent" as an object with one snake_case key, such as ' +
      '{"refactor": {"pattern": "change_signature"}}, {"bug_fix": {"defect": "logic_error"}}, ' +
      '{"cleanup": {"kind": "dead_code"}}, {"feature_add": {}}, {"test_add": {}} or {"docs": {}}, ' +
      'or as text such as "refactor/change_signature".',
    { field: 'intent' },
  );
}
