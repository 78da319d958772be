export interface SecretMatch {
  kind: string;
  offset: number;
}

interface Shape {
  kind: string;
  pattern: RegExp;
  /** Judges the pattern's first group. Without it, whatever matches is a secret. */
  isReal?: (value: string) => boolean;
}

/** The credentials that secretlint's rules leave out. Every pattern takes linear time. */
export function matchShapes(text: string): SecretMatch[] {
  return SHAPES.flatMap(({ kind, pattern, isReal }) =>
    [...text.matchAll(pattern)]
      .filter((match) => !isReal || isReal(match[1] ?? match[0]))
      .map((match) => ({ kind, offset: match.index })),
  );
}

const PASSWORD = '(?:password|passwd|passphrase|[_-]pass|[_-]pwd)';
const KEY =
  '(?:secret|token|credentials?|(?:api|access|account|auth|encryption|license|master|private|secret|signing)[ _-]?key)';
const VALUE = '["\'`]?([^\\s"\'`,;&]{1,200})';
const ASSIGNED = `["'\`*]{0,3} {0,3}(?:=>|:=|[:=])\\*{0,2} {0,3}${VALUE}`;
const STATED = `(?: (?:for|of|to|on)(?: [\\w.-]{1,30}){1,4})? (?:is|was):? (?:now |still )?${VALUE}`;

const SHAPES: Shape[] = [
  { kind: 'a private key', pattern: /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----\s*\S/g },
  { kind: 'an AWS key', pattern: /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g, isReal: isNotMasked },
  issued('a GitHub token', /\b(?:gh[pousr]_|github_pat_)(\w{20,})/g),
  issued('a GitLab token', /\bglpat-([\w-]{20,})/g),
  issued('a Slack token', /\bxox[abeprs]-([\w-]{10,})/g),
  issued('a Stripe key', /\b(?:[sr]k_(?:live|test)|whsec)_(\w{16,})/g),
  issued('a Google key', /\bAIza([\w-]{30,})/g),
  issued('an access token', /\b(?:hf_|npm_|dop_v1_|pypi-)([A-Za-z0-9]{30,})/g),
  { kind: 'an API key', pattern: /\bsk-([\w-]{20,})/g, isReal: looksRandom },
  { kind: 'a signed token', pattern: /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{4,}\.[\w-]{8,}/g },
  {
    kind: 'a URL with credentials',
    pattern: /:\/\/[^\s:/@]{0,100}:([^\s/]{1,200})@[\w[]/g,
    isReal: (value) => !isPlaceholder(value),
  },
  { kind: 'a URL with credentials', pattern: /:\/\/([\w-]{20,200})@\w/g, isReal: looksRandom },
  {
    kind: 'an access token',
    pattern: /\b(?:Bearer|Basic) ([\w.~+/=-]{16,})/g,
    isReal: looksRandom,
  },
  {
    kind: 'a password',
    pattern: new RegExp(`${PASSWORD}=${VALUE}`, 'gi'),
    isReal: (value) => value.length >= 6 && !isPlaceholder(value) && !isCode(value),
  },
  {
    kind: 'a password',
    pattern: new RegExp(`${PASSWORD}["']? ?[:=] ?["']([^\\s"']{6,200})["']`, 'gi'),
    isReal: (value) => !isPlaceholder(value),
  },
  { kind: 'a password', pattern: new RegExp(PASSWORD + ASSIGNED, 'gi'), isReal: looksChosen },
  { kind: 'a password', pattern: new RegExp(PASSWORD + STATED, 'gi'), isReal: looksChosen },
  { kind: 'a key or token', pattern: new RegExp(KEY + ASSIGNED, 'gi'), isReal: looksRandom },
  { kind: 'a key or token', pattern: new RegExp(KEY + STATED, 'gi'), isReal: looksRandom },
];

/** A token that its issuer marks with a prefix. */
function issued(kind: string, pattern: RegExp): Shape {
  return { kind, pattern, isReal: (value) => isNotMasked(value) && !/^your|_here$/i.test(value) };
}

function isNotMasked(value: string): boolean {
  return !/x{6}|\*{3}|\.{3}|…/i.test(value);
}

const STAND_IN =
  /^(?:(?:my|the|db|some)[_-]?)?(?:pass(?:word|wd|phrase)?|pwd?|secret|token|key|value|string|none|null|true|false|required|optional|undefined|x+)$|^your|redacted|placeholder|change[_-]?me|[_-]here$/i;

/** `<password>`, `${DB_PASSWORD}`, `****`, `your-key-here`, `DB_PASSWORD`. */
function isPlaceholder(value: string): boolean {
  const bare = withoutClosingMarks(value);
  const isTemplate = /^(?:[<{[(%]|\$[{(]|\$[A-Za-z_]+$|\$[A-Z_][A-Z\d_]*$|#\{)/.test(bare);
  const isVariable = /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/.test(bare);
  return !bare || isTemplate || isVariable || STAND_IN.test(bare) || !isNotMasked(value);
}

/** An expression, a path or a variable, which says where a credential comes from. */
function isCode(value: string): boolean {
  const bare = withoutClosingMarks(value);
  const isExpression = /^[A-Za-z_][\w.]*[([]|^[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)+$/.test(bare);
  const isPath = /^[~.]{0,2}\/|^\w+:\/\/|^arn:|^[a-z][a-z\d_-]*(?:\/[a-z\d_.-]+)+$/.test(bare);
  return isExpression || isPath || /^[a-z_]*(?:password|Password|pwd|hash)[a-z_]*$/.test(bare);
}

const ALGORITHM = /^(?:sha|md|argon|pbkdf|base|utf|aes|rsa|hs|rs|es|oauth|ed)-?\d|^\d+-[a-z]+$/i;

/** A word that somebody made up, as prose has none with digits or marks inside. */
function looksChosen(value: string): boolean {
  const bare = withoutClosingMarks(value);
  if (bare.length < 6 || isPlaceholder(value) || isCode(value) || ALGORITHM.test(bare))
    return false;
  return /\d|\w[!@#$%^*+]+\w/.test(bare) && !/^1password/i.test(bare);
}

/** Long, and changing between letters and digits more often than a name does. */
function looksRandom(value: string): boolean {
  const bare = withoutClosingMarks(value);
  if (bare.length < 12 || isPlaceholder(value) || isCode(value)) return false;
  const changes = bare.match(/[a-z]\d|\d[a-z]/gi)?.length ?? 0;
  const humps = bare.match(/[a-z][A-Z]/g)?.length ?? 0;
  return changes >= 3 || /[a-z]\d{6}|\d{6}[a-z]/i.test(bare) || (changes > 0 && humps >= 4);
}

function withoutClosingMarks(value: string): string {
  return value.replace(/[.:!?)]{1,3}$/, '');
}
