import { sumOf } from '../../../../platform/collections';

interface Shape {
  kind: string;
  pattern: RegExp;
  isReal?: (match: string) => boolean;
}

/** Addresses that belong to a team, a machine or an example, and not to a person. */
const SHARED_MAILBOX =
  /^(?:git|no-?reply|root|admin|user(?:name)?|name|you|someone|test|foo|support|help|info|security|ops|devops|dev|team|on-?call|alerts|billing|ci|bot|deploy|ubuntu|postmaster)@/i;

const SHAPES: Shape[] = [
  {
    kind: 'an email address',
    // Not `icon@2x.png`, nor the account in `ssh ada@host.example` or `ada@host.example:path`.
    pattern:
      /(?<![\w.+:/-]|ssh )[\w.+-]{1,64}@(?!\dx\.)(?:[a-z\d-]{1,63}\.){1,6}[a-z]{2,24}\b(?![\w.-]*:\S)/gi,
    isReal: (address) => !SHARED_MAILBOX.test(address),
  },
  {
    kind: 'a phone number',
    pattern:
      /(?<![\w+.-])(?:\+\d{1,3}(?:[ .-]?\(?\d\)?){8,12}|\(\d{3}\) ?\d{3}[ -]\d{4}|\d{3}-\d{3}-\d{4})(?![\w-])/g,
  },
  { kind: 'a social security number', pattern: /(?<![\w-])\d{3}-\d\d-\d{4}(?![\w-])/g },
  {
    kind: 'a card number',
    pattern: /(?<![\w.-])[3-6]\d{3}(?:[ -]?\d){11,12}(?![\w-])/g,
    isReal: passesLuhn,
  },
  {
    kind: 'a bank account number',
    pattern: /\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?\d{1,3})?\b/g,
    isReal: isIban,
  },
  {
    kind: 'a street address',
    pattern:
      /\b\d{1,5} (?:\p{Lu}\p{Ll}+ ){1,3}(?:Street|St|Road|Rd|Avenue|Ave|Lane|Boulevard|Terrace)\b/gu,
  },
  {
    kind: 'a date of birth',
    pattern: /\b(?:date of birth|dob|born(?: on)?):? (?:is )?\d{1,4}[-/.]\d/gi,
  },
];

/** The first kind of personal data that has a shape to be known by. A bare name has none. */
export function personalDataIn(text: string): string | undefined {
  const isIn = ({ pattern, isReal }: Shape): boolean =>
    (text.match(pattern) ?? []).some((match) => isReal?.(match) ?? true);
  return SHAPES.find(isIn)?.kind;
}

function passesLuhn(number: string): boolean {
  const digits = [...number.replace(/\D/g, '')].reverse().map(Number);
  const weighed = digits.map((digit, place) => (place % 2 === 1 ? digit * 2 : digit));
  return sumOf(weighed, (value) => (value > 9 ? value - 9 : value)) % 10 === 0;
}

function isIban(number: string): boolean {
  const compact = number.replaceAll(' ', '');
  const digits = [...compact.slice(4), ...compact.slice(0, 4)].map((each) => parseInt(each, 36));
  return BigInt(digits.join('')) % 97n === 1n;
}
