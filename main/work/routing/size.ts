import { counted } from '../../platform/wording';
import { SIZES, type Size } from '../plans/approval';
import type { BlastRadius } from './blast-radius';
import { phrasesIn, says } from './cues';
import type { Request } from './request';
import { EVERYWHERE } from './routes/doing';
import type { Route } from './routes/route';
import { anyOf, EDIT, ORDER } from './routes/vocabulary';

export interface Sizing {
  size: Size;
  reason: string;
}

/** Edits that no caller can notice. */
const COSMETIC = [
  'typos?|misspel\\w+|spelling|grammar|wording|punctuation|whitespace|indentation|copyright',
  'docstrings?|comments? (?:to|in|on|above|for|explaining|out)|a comment|commented out|unused (?:import|variable)s?',
  'log (?:line|statement|message)|console\\.log|(?:print|debug) (?:statement|print)|^(?:re)?format|semicolon',
];
const ONE_EDIT = [
  `^(?:rename|bump|flip|set|sort|reword|capitali[sz]e|hide|increase|decrease|raise|lower|toggle|uncomment)`,
  '(?:one|single|a) line|one liner?|line \\d+|colou?r|bold|italic|label|padding|margin|font|constant|gitignore|an import|missing import',
  '^(?:change|update|switch|replace|correct)(?: the)?(?: \\w+){0,3} (?:version|port|year|date|timeout|limit|title|text|name|url|link|value|default|message|placeholder|heading)(?: (?:from|to|in|on|of)|$)',
  '^(?:change|replace) ["\'“].*["\'”] (?:to|with)|^(?:change|update)(?: \\S+){1,5} (?:from \\S+ )?to \\d\\S*',
  '(?:trailing|stray|extra|missing|blank|empty) (?:comma|line|space|bracket|brace|paren\\w*|quote|newline)s?',
];
const ONLY_ADDS = ['^(?:add|write) (?:\\w+ ){0,2}tests?|^(?:document|run|test)'];
const NEEDS_A_CHECK = ['tests?|and|then|helper|function|endpoint|logic|validation'];
const OUTSIDE = ['ci|github actions?|pipeline|terraform|kubernetes|production|third party'];
const BUILDS_OUTSIDE = OUTSIDE.map((system) => `^(?:${EDIT}|set up) .*\\b(?:${system})`);
const ARCHITECTURAL = [
  'architect\\w*|rearchitect|monolith|microservices?|multi ?(?:tenan\\w+|region)|from scratch|ground up|event (?:driven|sourcing)',
  `${ORDER}(?:rewrite|overhaul|redesign|rebuild|replatform)`,
  '(?:migrate|convert|port|move) (?:the |our |all )?(?:whole|entire|codebase|everything)',
  '(?:migrate|convert|port|move|replace) .* (?:all|every|across)(?: (?:all|of|our|the))* (?:services?|apps|repos|teams)',
];
const DOMAINS = [
  'backend|api|server|endpoints?',
  'frontend|ui|clients?|screens?|web app',
  'database|schema|tables?|migrations?',
  'ci|deploy\\w*|infrastructure|infra|kubernetes',
  'mobile|ios|android',
  'billing|payments?',
  'auth|authentication|login',
];
const SEVERAL_DOMAINS = 3;
const FEW_FILES = 3;
const MANY_FILES = 30;
const COUNTED_FILES = new RegExp(`\\b(\\d+) ${anyOf('files modules services packages places')}\\b`);

/** The largest size that anything speaks for. */
export function sizeOf(request: Request, route: Route, radius: BlastRadius | undefined): Sizing {
  const { text } = request;
  const usual: Sizing = { size: route.size ?? 'small', reason: `That is usual for ${route.name}.` };
  if (!route.edits) return usual.size === 'medium' ? largest([usual, ...byDesign(text)]) : usual;

  const isCosmetic = says(text, COSMETIC);
  const isOneEdit = isCosmetic || (says(text, ONE_EDIT) && !says(text, NEEDS_A_CHECK));
  const isMicro = route.whenLarger !== undefined && isOneEdit && request.files.length <= 1;
  const least: Sizing = isMicro
    ? { size: 'micro', reason: 'It is one obvious local edit.' }
    : usual;
  const reachesCallers = !isCosmetic && !says(text, ONLY_ADDS);
  return largest([
    least,
    ...byFiles(request),
    ...(isCosmetic ? [] : byBreadth(text, route)),
    ...(radius && reachesCallers && !(isMicro && radius.guessed) ? byRadius(radius) : []),
  ]);
}

export function isAtLeast(size: Size, least: Size): boolean {
  return SIZES.indexOf(size) >= SIZES.indexOf(least);
}

function byFiles({ text, files }: Request): Sizing[] {
  const count = Math.max(files.length, Number(COUNTED_FILES.exec(text)?.[1] ?? 0));
  if (count <= FEW_FILES) return [];
  return [
    { size: count >= MANY_FILES ? 'large' : 'medium', reason: `It names ${count} files or parts.` },
  ];
}

function byBreadth(text: string, route: Route): Sizing[] {
  const sizings = route.whenLarger ? [] : byDesign(text);
  if (says(text, EVERYWHERE)) sizings.push({ size: 'medium', reason: 'It spans many files.' });
  if (says(text, route.whenLarger ? BUILDS_OUTSIDE : OUTSIDE)) {
    sizings.push({ size: 'medium', reason: 'It involves CI or an outside system.' });
  }
  return sizings;
}

function byDesign(text: string): Sizing[] {
  if (says(text, ARCHITECTURAL))
    return [{ size: 'large', reason: 'It is an architectural choice.' }];
  const domains = phrasesIn(text, DOMAINS).map(([word]) => word);
  if (domains.length < SEVERAL_DOMAINS) return [];
  return [{ size: 'large', reason: `It spans several domains: ${domains.join(', ')}.` }];
}

function byRadius({ symbols, dependents, files, guessed }: BlastRadius): Sizing[] {
  if (files <= 1) return [];
  // A guess must not make a task wait for approval as a large one.
  const size = files >= MANY_FILES && !guessed ? 'large' : files > FEW_FILES ? 'medium' : 'small';
  const reach = `${counted(dependents, 'symbol')} in ${counted(files, 'file')}`;
  const place = guessed ? `${symbols[0]}, the likeliest place,` : symbols.join(', ');
  return [{ size, reason: `A change to ${place} reaches ${reach}.` }];
}

/** Of equals the last, as the later ones rest on more. */
function largest(sizings: Sizing[]): Sizing {
  return sizings.reduce((most, each) => (isAtLeast(each.size, most.size) ? each : most));
}
