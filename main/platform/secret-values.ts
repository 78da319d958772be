/** Tells a credential from what stands in its place in code and docs. */

const STAND_IN =
  /^(?:(?:my|the|db|some|new|old|user|test|fake|dummy|example|sample)[_-]?)?(?:pass(?:word|wd|phrase)?|pwd?|secret|token|key|value|string|none|null|true|false|required|optional|undefined|x+)$|^your|redacted|masked|placeholder|change[_-]?me|[_-]here$|example(?:key)?$/i;

export function isNotBlanked(value: string): boolean {
  return !/x{6}|\*{3}|\.{3}|…/i.test(value);
}

/** Anything but `<password>`, `${DB_PASSWORD}`, `****`, `your-key-here` or `DB_PASSWORD`. */
export function isLiteral(value: string): boolean {
  const bare = withoutClosingMarks(value);
  const isTemplate = /^(?:[<{[(%]|\$[A-Za-z_]+$|\$[A-Z_\d]+$|\$env:)|[$#]\{|\$\(|\{\{/.test(bare);
  const isVariable = /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/.test(bare);
  return (
    /\w/.test(bare) && !isTemplate && !isVariable && !STAND_IN.test(bare) && isNotBlanked(value)
  );
}

/** An expression, a path or a variable, which says where a credential comes from. */
export function isCode(value: string): boolean {
  const bare = withoutClosingMarks(value);
  const isExpression = /^[A-Za-z_][\w.]*[([]|^[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)+$/.test(bare);
  const isPath = /^[~.]{0,2}\/|^\w+:\/\/|^arn:|^[a-z][a-z\d_-]*(?:\/[a-z\d_.-]+)+$/.test(bare);
  const isMinified = /^(?:\w{1,2}|null|\w+\.[\w.]+)[,;&]/.test(bare);
  const isVariable = /^(?!Password\d)[a-z_]*(?:[Pp]assword|pwd|hash)[A-Z]?[a-z_]*\d?$/.test(bare);
  const isRules = /^[a-z_]+(?::\w+)?\|[a-z]{3}/.test(bare);
  return isExpression || isPath || isMinified || isVariable || isRules;
}

/** A place in a file, a commit, a ticket or a compound word, any of which may follow a name. */
export function isReference(value: string): boolean {
  return /^L\d+(?:[-,]\d+)*$|\w\.[a-z]{1,6}:\w|^[\da-f]{7,40}$|^(?:[A-Z]{2,10}-|#)\d+$|^\w{1,4}(?:-[a-z]{3,})+$/.test(
    withoutClosingMarks(value),
  );
}

const ALGORITHM =
  /^(?:sha|md|argon|pbkdf|base|utf|aes|rsa|hs|rs|es|oauth|ed|rfc|cve)-?\d|^\d+-[a-z]+$/i;
const VERSION_OR_DATE = /^[v^~]?\d+\.\d+\.\d|^\d{4}-\d\d-\d\d/;
const PASSWORD_HASH = /^\$(?:2[aby]|[156y]|argon2\w*|scrypt)\$|^pbkdf2_|^\*[A-F\d]{40}$/;

function isTechnical(value: string): boolean {
  return [ALGORITHM, VERSION_OR_DATE, PASSWORD_HASH].some((pattern) => pattern.test(value));
}

/** A string given to something called a password, unless it is a field's name or a translated label. */
export function isQuotedPassword(value: string): boolean {
  if (!isLiteral(value) || isTechnical(value) || /^[~.]{0,2}\/|^\w+:\/\//.test(value)) return false;
  if (/\d|\w[!@#$%^*+]/.test(value)) return true;
  const isName = /^(?:[a-z_.#:-]*|[A-Z][a-z]*-?)(?:[Pp]ass|pwd)|^[A-Z][a-z]+(?:-[A-Za-z]+)*$/;
  return /^[!-~]+$/.test(value) && !isName.test(value) && !isCode(value);
}

/** A word that somebody made up, as prose has none with digits or marks inside. */
export function looksChosen(value: string): boolean {
  const bare = withoutClosingMarks(value);
  if (bare.length < 6 || !isLiteral(value) || isCode(value) || isTechnical(bare)) return false;
  return /\d|\w[!@#$%^*+]+\w/.test(bare) && !/^1password/i.test(bare);
}

/** Long, and changing between letters and digits more often than a name does. */
export function looksRandom(value: string): boolean {
  const bare = withoutClosingMarks(value);
  if (bare.length < 12 || !isLiteral(value) || isCode(value)) return false;
  const changes = bare.match(/[a-z]\d|\d[a-z]/gi)?.length ?? 0;
  const humps = bare.match(/[a-z][A-Z]/g)?.length ?? 0;
  return changes >= 3 || /[a-z]\d{6}|\d{6}[a-z]/i.test(bare) || (changes > 0 && humps >= 4);
}

function withoutClosingMarks(value: string): string {
  return value.replace(/[.:!?)]{1,3}$/, '');
}
