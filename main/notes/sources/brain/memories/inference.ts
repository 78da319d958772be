import { isDeviceName } from '../../../../platform/file-names';
import { termsOf, tokensOf, usualSynonymsOf } from '../../../../search';
import { MEMORY_TYPES, type MemoryType } from '../../../note';
import { withWikilinks } from '../../../wikilinks';

/** The first that fits wins. Plain statements of intent come before mere turns of phrase. */
const CUES: [MemoryType, RegExp][] = [
  [
    'gotcha',
    /\b(gotcha|watch out|beware|(be )?careful|pitfall|footgun|caveat|heads.up)\b|注意|小心/i,
  ],
  [
    'decision',
    /\b(decided?|decision|chose|chosen|agreed|settled on|opted|(went|going|go|stick|sticking) with|ruled out)\b|决定|決定/i,
  ],
  [
    'preference',
    /\b(prefer\w*|dislikes|(i|user|team|she|he|they) (really |always )?(likes?|dislike|hates?|wants?)|would rather)\b|偏好|喜欢/i,
  ],
  [
    'discovery',
    /\b(turns? out|turned out|discovered|found (out|that)|learn(ed|t)|noticed|realised|realized|TIL)\b|发现/i,
  ],
  ['pattern', /\b(pattern|convention|idiom|rule of thumb|tends? to)\b/i],
  [
    'gotcha',
    /\b(silently|breaks?|fails?|crash(es)?|hangs?|flaky|trap|does(n't| not) work|otherwise|or else)\b/i,
  ],
  [
    'decision',
    /\b(we('ll| will)|we (use|picked|switched|adopted|moved)|from now on|instead of)\b/i,
  ],
  [
    'pattern',
    /\b(always|never|whenever|every|each|usually|typically|consistently|all \w+ (follow|use|go))\b/i,
  ],
];

const MAX_TAGS = 8;
const MAX_TAG_LENGTH = 60;
const SLUG_WORDS = 7;
const SLUG_LENGTH = 60;
const CUE_WORD =
  /^(decided|decision|chose|prefers?|gotcha|watch|careful|turns|discovered|pattern)$/;

export function inferType(text: string): MemoryType {
  const label = /^\W*(\w+)\W*:/.exec(text)?.[1]?.toLowerCase();
  const labelled = MEMORY_TYPES.find((type) => type === label);
  return labelled ?? CUES.find(([, cue]) => cue.test(text))?.[0] ?? 'discovery';
}

/** The names from code, then the first telling words, each with its usual synonyms. */
export function inferTags(text: string): string[] {
  const terms = termsOf(withWikilinks(text, () => ' '));
  const telling = terms.filter(
    (term) => !term.isCommon && !/^\d/.test(term.text) && !CUE_WORD.test(term.text),
  );
  const tags = (telling.length > 0 ? telling : terms)
    .filter((term) => term.text.length <= MAX_TAG_LENGTH)
    .sort((a, b) => Number(b.isIdentifier) - Number(a.isIdentifier))
    .slice(0, MAX_TAGS);
  return [...new Set(tags.flatMap((tag) => [tag.text, ...usualSynonymsOf(tag.text)]))];
}

/** Names in the middle of a sentence are taken for systems, and `@handles` for people. */
export function inferEntities(text: string): { people: string[]; systems: string[] } {
  const all = (pattern: RegExp): string[] => [...new Set(text.match(pattern))].slice(0, MAX_TAGS);
  return {
    people: all(/(?<=(?:^|\s)@)[\w-]{2,40}(?![\w/-])/g),
    systems: all(/(?<=\b(?:use|uses|using|on|in|to|from|via|over|chose) )[A-Z][A-Za-z\d]{1,40}\b/g),
  };
}

/** A file's name, without `.md`, that is valid on every system. */
export function slugOf(text: string): string {
  const words = tokensOf(text).slice(0, SLUG_WORDS).join('-').toLowerCase();
  const plain = words.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');
  const letters = [...plain.normalize().replace(/[^\p{L}\p{N}\p{M}]+/gu, '-')];
  const slug = letters.slice(0, SLUG_LENGTH).join('').replace(/^-|-$/g, '');
  if (slug === '') return 'note';
  return isDeviceName(slug) ? `note-${slug}` : slug;
}
