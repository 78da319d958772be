import {
  isCode,
  isLiteral,
  isNotBlanked,
  isQuotedPassword,
  isReference,
  looksChosen,
  looksRandom,
} from './secret-values';

/** The stretch of one line that a credential takes. */
export interface SecretMatch {
  kind: string;
  start: number;
  end: number;
}

interface Shape {
  kind: string;
  /** Its first group that takes part is the credential. It takes linear time. */
  pattern: RegExp;
  isReal: (value: string) => boolean;
}

/** Shapes that can only match in a line that has `hint`. Most lines cost one search. */
interface Family {
  hint: RegExp;
  shapes: Shape[];
}

/** The credentials in `text`, in order. None overlaps another. */
export function matchShapes(text: string): SecretMatch[] {
  if (text.length < SHORTEST) return [];
  const found = privateKeys(text);
  ANY_HINT.lastIndex = 0;
  for (let hit; (hit = ANY_HINT.exec(text));) {
    const from = text.lastIndexOf('\n', hit.index) + 1;
    LINE_END.lastIndex = hit.index;
    ANY_HINT.lastIndex = LINE_END.exec(text)!.index;
    const line = text.slice(from, ANY_HINT.lastIndex);
    for (const { hint, shapes } of FAMILIES) {
      if (hint.test(line)) for (const each of shapes) addMatches(found, each, line, from);
    }
  }
  if (found.length < 2) return found;
  const apart: SecretMatch[] = [];
  for (const match of found.sort((a, b) => a.start - b.start)) {
    const last = apart.at(-1);
    if (last && match.start <= last.end) last.end = Math.max(last.end, match.end);
    else apart.push(match);
  }
  return apart;
}

const SHORTEST = 10;
const re = String.raw;

const PASSWORD = re`(?:password|passwd|passphrase|(?<!first|second|third|last|single|multi|render|shadow|ward)[_-]pass|[_-]pwd?|\bpwd?)`;
const KEY = re`(?:(?<!redacted_)secret|token|credentials?|_auth|(?:api|access|account|app|auth|encryption|license|master|private|secret|signing)[ _-]?key(?:_base)?)`;
const QUOTE = re`\\?["'\x60]`;
/** A `,`, `;` or `&` ends it only before a space or the next setting. */
const WORD = re`([^\s"'\x60\\,;&<](?:[^\s"'\x60\\,;&<]|[,;&](?=[^\s"'\x60\\])(?![\w ]{1,30}[=:])){0,4000})`;
const VALUE = `(?:${QUOTE})?${WORD}`;
/** A shell's word, which may hold spaces if it is quoted. */
const ARGUMENT = re`(?:'([^'\n]{1,200})'|"([^"\n]{1,200})"|(?!-)${WORD})`;
const KEYWORD_ARGUMENT = re`[a-z_]{1,60}(?:\)|,\s*$|, ?\w{1,60}=)`;
/** As in `DB_PASSWORD_PROD`. */
const STAGE = re`(?:[_-]?(?:prod(?:uction)?|staging|dev|live|value|\d))?`;
/** As in Rails' `get '/reset_password' => 'logins#reset'`. */
const ROUTED = re`(?<=/[\w-]{1,60})["'] => ["'][a-z_/]{1,60}#[a-z_]{1,60}["']`;
const ASSIGNED = re`(?!${ROUTED})${STAGE}\\?["'\x60*\]]{0,3}(?:: ?(?:str|string|String|&str))? {0,20}(?:=>|:=|[:=])\*{0,2} {0,20}${VALUE}`;
/** What code puts between a name and its string: a type, a default, a comparison or a setter's call. */
const GIVEN = [
  re`["'](?:, ?(?:default=)?| value=)`,
  re`["'\])]{0,2}(?::? ?(?:&'static )?[Ss]tr(?:ing)?)? ?(?:\|\||\?\?|or|[!=]==?|:?=|:|\()?`,
].join('|');
const STRING = re`\s{0,40}(?:(?:\[\]byte|String::from|Buffer\.from|Some)?\(\s{0,40}|[bfru@])?["'\x60]([^\s"'\x60]{6,400})["'\x60]`;
/** In Kubernetes and the like, a name and its value are two settings. */
const NEXT_VALUE = re`["']?\r?\n {1,40}value: ${VALUE}`;
const OF_WHAT = re`(?: (?:for|of|to|on|in)(?: [\w.@-]{1,30}){1,4})?`;
const IS = '(?: (?:(?:is |was )?(?:set|changed|reset) to|is|was|are):?|:) (?:now |still )?';
const USER = re`\x60?[\w.@+-]{1,60}\x60?`;
const LOGIN = re`\b(?:account|log(?:ged)?[ -]?(?:in|on)s?|sign(?:ed)?[ -]?in|cred(?:ential)?s)`;

const ISSUED = [
  shape('an AWS key', re`\b((?:AKIA|ASIA)[A-Z0-9]{16})\b`, isLiteral),
  issued('a GitHub token', re`(?:gh[pousr]_|github_pat_)\w{20,}`),
  issued('a GitLab token', re`gl(?:pat|rt|dt|ptt)-[\w-]{20,}`),
  issued('a Slack token', re`(?:xox[abeoprs]|xapp)-[\w-]{10,}`),
  issued('a Stripe key', re`(?:[sr]k_(?:live|test)|whsec)_\w{16,}`),
  issued('a Google key', re`(?:AIza|GOCSPX-|ya29\.)[\w-]{28,}`),
  issued('a SendGrid key', re`SG\.[\w-]{16,}\.[\w-]{16,}`),
  issued(
    'an access token',
    re`(?:hf|npm|gsk|do[opr]_v1|lin_api|shp(?:at|ca|pa|ss))_[A-Za-z\d]{30,}`,
  ),
  issued('an access token', re`(?:pypi-AgE|ops_ey|hvs\.|dckr_pat_|AGE-SECRET-KEY-)[\w+/=-]{24,}`),
  shape('an API key', re`${start()}(sk-[\w-]{20,})`, looksRandom),
  shape('a signed token', re`(?<![\w-])(eyJ[\w-]{8,}\.eyJ[\w-]{4,}\.[\w-]{8,})`, () => true),
];

const IN_URLS = [
  shape('a URL with credentials', re`://[^\s:/@]{0,100}:([^\s/"'\x60]{1,200})@[\w[]`, isLiteral),
  shape('a URL with credentials', re`://([\w-]{20,200})(?::x-oauth-basic)?@\w`, looksRandom),
  shape('a URL with credentials', re`\w:([^\s/:"'\x60]{1,200})@tcp\(`, isLiteral),
  shape(
    'a webhook',
    re`://(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/([\w/-]{30,})`,
    isNotBlanked,
  ),
];

const PASSWORDS = [
  password(
    re`(?<!\S)["'\x60]?([^\s"'\x60]{6,100})["'\x60]? is the (?:\w+ ){0,2}password`,
    looksChosen,
  ),
  password(
    `${PASSWORD}=(?!${KEYWORD_ARGUMENT})${WORD}`,
    (value) => value.length >= 6 && isLiteral(value) && !isCode(value),
  ),
  password(re`${PASSWORD}${STAGE}["']? ?(?::=|[:=]) ?["']([^\s"']{6,200})["']`, isQuotedPassword),
  password(re`${PASSWORD}${OF_WHAT}${IS}["']([^\s"']{6,200})["']`, isQuotedPassword),
  password(PASSWORD + ASSIGNED, looksChosen),
  password(
    `${PASSWORD}${STAGE}(?:${GIVEN})${STRING}`,
    (value) => looksChosenUnasked(value) && !/^[a-z_]+\d$/.test(value),
  ),
  password(PASSWORD + NEXT_VALUE, isLiteral),
  password(`${PASSWORD}${OF_WHAT}${IS}${VALUE}`, looksChosen),
  password(`${PASSWORD}${OF_WHAT} ${VALUE}`, looksChosenUnasked),
  shape(
    'a password',
    re`[A-Z]_PASS(?:WORD|WD): (?!boolean|number|unknown)([a-z]{6,60})\s*$`,
    (value) => isLiteral(value) && !isCode(value),
  ),
  password(re`(?:--pass(?:word|wd|phrase)?|-(?:store|key)pass) ${ARGUMENT}`, looksChosen),
  password(re`(?:requirepass |-pass(?:in|out)? pass:)${ARGUMENT}`, looksChosen),
  password(re`(?:\bpassword|identified(?: with \w+)? by) '([^'\s]{4,200})'`, isLiteral),
  password(re`<\w{0,20}password>([^<\s]{4,200})</`, isLiteral),
];

const KEYS = [
  key(KEY + ASSIGNED),
  shape(
    'a key or token',
    `[A-Z]_KEY${ASSIGNED}`,
    (value) => value.length >= 24 && looksRandom(value),
  ),
  key(`${KEY}${STAGE}(?:${GIVEN})${STRING}`),
  key(KEY + NEXT_VALUE),
  key(re`${KEY}>([^<\s]{12,400})</`),
  // Only a mix of cases tells one from a hash or an id, where so little stands before it.
  shape(
    'a key or token',
    re`(?:${KEY} |(?<!public )\bkey(?: is | ?:?= ?))${VALUE}`,
    (value) => /^(?=.*[A-Z])(?=.*[a-z])[\w+/=-]{20,}\.?$/.test(value) && looksRandom(value),
    'i',
  ),
  key(re`[?&](?:sig|key|X-Amz-Signature)=([\w%+/=-]{24,})`),
  key(`${KEY}${OF_WHAT}${IS}${VALUE}`),
  key(re`--[\w-]{0,20}${KEY} ${VALUE}`),
  shape('an access token', re`\b(?:Bearer|Basic|: Token|: token) ([\w.~+/=-]{16,})`, looksRandom),
];

/** `login is admin / …`, `log in as admin with …`. */
const LOGINS = [
  password(
    re`\b(?:user(?:name)?|login)${IS}${USER}[,; /]{1,3}(?:and )?pass${IS}${VALUE}`,
    looksChosen,
  ),
  password(re`\bauth ?= ?\(["'][^"']{1,60}["'], ?["']([^"'\s]{6,200})["']`, isQuotedPassword),
  password(re`\.login\(["'][^"']{1,60}["'], ?["']([^"'\s]{6,200})["']`, looksChosen),
  password(
    re`${LOGIN}${OF_WHAT}(?:(?:${IS}| with | as )${USER}[/:]|(?:${IS}| with | as | )${USER} / )${VALUE}`,
    looksChosen,
  ),
  password(re`${LOGIN}${OF_WHAT}(?:${IS}| with | as )(?:admin|root) ?/ ?${VALUE}`, isLiteral),
  password(re`${LOGIN}${OF_WHAT} (?:as|with) ${USER} (?:with|and|using) ${VALUE}`, looksChosen),
];

/** The programs that take a password on their command line, and what comes just before it. */
const PASSWORD_OPTIONS: [programs: string, before: string][] = [
  [re`mysql\w{0,9}|mariadb(?:-\w{1,9})?|7z[az]?`, '-p'],
  ['curl|wget', re`(?:-[a-zA-Z]{0,4}u ?|-U |--(?:proxy-)?user[ =])["']?[^\s:"']{0,100}:`],
  ['(?:redis|valkey)-cli', '(?:-a|--pass|AUTH|auth) '],
  ['sshpass', '-p ?'],
  ['mongo(?:sh|dump|restore|export|import)?|(?:docker|podman|registry|az|oc|cf) login', '-p '],
  ['sqlcmd|mosquitto_[ps]ub|(?:un)?zip|ipmitool', '-P '],
  ['ldap(?:search|add|modify|delete|whoami)', '-w '],
  ['smbclient', re`-U ?[^\s%]{1,100}%`],
  ['lftp', re`-u [^\s,]{1,100},`],
  ['https?|xh', re`(?:-a|--auth) [^\s:]{1,100}:`],
  ['sqlplus', re`\w{1,30}/`],
  ['htpasswd', re`-[a-zA-Z]{0,3}b[a-zA-Z]{0,3} \S{1,100} \S{1,100} `],
];

/** The words between a program and its option: no other command, and perhaps a continued line. */
const OPTIONS = re`(?: +(?:\\\r?\n\s*)?[^\s|;&\x60]{1,200}){0,20}? +(?:\\\r?\n\s*)?`;

const PROGRAMS = PASSWORD_OPTIONS.map(([programs]) => programs).join('|');

const COMMANDS = PASSWORD_OPTIONS.map(([programs, before]) =>
  shape('a password', re`\b(?:${programs})${OPTIONS}${before}${ARGUMENT}`, isLiteral),
);

const PIPED = shape(
  'a password',
  re`\becho (?:-n )?${ARGUMENT} ?\| ?(?:sudo -S|[^|]{1,100}--password-stdin)`,
  isLiteral,
);

const FAMILIES: Family[] = [
  {
    hint: /A[KS]IA|gh[pousr]_|_pat_|gl(?:pat|rt|dt|ptt)-|xox.-|xapp-|k_live|k_test|whsec|AIza|GOCSPX|ya29|SG\.[\w-]{16}|hf_|npm_|gsk_|_v1_|lin_api|shp[acps]|pypi-|ops_ey|hvs\.|AGE-SEC|sk-|eyJ/,
    shapes: ISSUED,
  },
  { hint: /:\/\/[^\s/]{1,300}@|@tcp\(|hooks\.slack|api\/webhooks/, shapes: IN_URLS },
  { hint: /pass[wp]|[_yre-]pass|pwd?\b|identified /i, shapes: PASSWORDS },
  {
    hint: /secret|token|credential|_auth\b|[ehigprst][ -]?key|_key|\bkey(?: is | ?:?= ?.?)\w{12}|[?&](?:sig|key)=|Amz-Sig|bearer |basic /i,
    shapes: KEYS,
  },
  {
    hint: /(?:log(?:ged)?|sign(?:ed)?)[ -]?[io]ns?[ :(]|cred(?:ential)?s[ :]|account[ :]|auth ?= ?\(|pass(?::| is)/i,
    shapes: LOGINS,
  },
  { hint: /sudo -S|-stdin/, shapes: [PIPED] },
  { hint: new RegExp(`(?:${PROGRAMS}) `), shapes: COMMANDS },
];

const ANY_HINT = new RegExp(FAMILIES.map(({ hint }) => hint.source).join('|'), 'gi');
/** A shell's line goes on after a backslash, and a formatter puts a long value on a line of its own. */
const LINE_END = /(?<![\\=(]\r?)\n(?! {1,40}value: )|$/g;

function addMatches(found: SecretMatch[], shape: Shape, text: string, offset: number): void {
  const { kind, pattern, isReal } = shape;
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text));) {
    const [start, end] = match.indices!.slice(1).find(Boolean)!;
    const value = text.slice(start, end);
    if (!isReal(value)) {
      // What was passed over may hold the start of a real one.
      pattern.lastIndex = Math.max(match.index + 1, start, end - 100);
      continue;
    }
    const isQuoted = /["'`]/.test(text.charAt(start - 1));
    const closing = isQuoted ? 0 : (/[.:?)\]}]{1,3}$/.exec(value)?.[0].length ?? 0);
    found.push({ kind, start: offset + start, end: offset + end - closing });
  }
}

/** Between a key's lines: line ends, perhaps escaped, and the quotes and marks of code or a diff. */
const KEY_BLOCK =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\s+(?:Proc-Type|DEK-Info|Version|Comment):.*)*((?:[\s"'`,+>#*|]|\\[rn]|-(?!-)|[A-Za-z\d/=]){1,20000})/dg;
const KEY_LINE = /(?<!\\)[A-Za-z\d+/=]{2,}|(?<=\\[rn])[A-Za-z\d+/=]{2,}/g;

/** A key's lines look like nothing by themselves, so each is a match. */
export function privateKeys(text: string): SecretMatch[] {
  if (!text.includes('PRIVATE KEY')) return [];
  return [...text.matchAll(KEY_BLOCK)].flatMap((block) => {
    const [from, to] = block.indices![1]!;
    const runs = [...block[1]!.matchAll(KEY_LINE)];
    const isLong = ([run]: RegExpExecArray): boolean => run.length >= 24 && /\d/.test(run);
    if (!runs.slice(0, 3).some(isLong)) return [];
    const isClosed = text.startsWith('-----END', to);
    return runs
      .filter((run) => isClosed || isLong(run))
      .map(({ 0: run, index }) => {
        return { kind: 'a private key', start: from + index, end: from + index + run.length };
      });
  });
}

function shape(kind: string, source: string, isReal: Shape['isReal'], flags = ''): Shape {
  return { kind, pattern: new RegExp(source, `dg${flags}`), isReal };
}

/** A token that its issuer marks with a prefix. */
function issued(kind: string, source: string): Shape {
  return shape(kind, `${start()}(${source})`, (value) => {
    return isNotBlanked(value) && !/[_-]your|_here$/i.test(value);
  });
}

/** The start of a word, which may follow an escaped line end. */
function start(): string {
  return re`(?<![A-Za-z\d](?<!\\[nrt]))`;
}

function password(source: string, isReal: Shape['isReal']): Shape {
  return shape('a password', source, isReal, 'i');
}

/** Where the word before it may as well be part of a sentence or a list of names. */
function looksChosenUnasked(value: string): boolean {
  return looksChosen(value) && !isReference(value);
}

function key(source: string): Shape {
  return shape('a key or token', source, looksRandom, 'i');
}
