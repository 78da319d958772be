/** One word that denies, in lower case. */
export const NEGATION =
  /^(?:not|no|never|none|nothing|neither|nor|avoids?|without|[不没无未非别]|nicht|kein\w*|nie|niemals|pas|jamais|nunca|não|не|нельзя|никогда)$/;

/** Each is the denial of another word, so "disabled" meets "not enabled". */
const DENIALS: [RegExp, string][] = [
  [/\bdisabl(e[ds]?|ing)\b/gi, 'not enabl$1'],
  [/\b(?:forbidden|disallowed|prohibited|banned)\b/gi, 'not allowed'],
  [/\boptional\b/gi, 'not required'],
  [/\bmandatory\b/gi, 'required'],
  [/\bun(safe|supported|used|necessary|available)\b/gi, 'not $1'],
  [/\b(is|are|to|now) false\b/gi, '$1 not true'],
  [/\b(is|are|turned|switched|now) off(?= by default| for | in |[.,;]|$)/gi, '$1 not enabled'],
  [/\b(is|are|turned|switched|now) on(?= by default| for | in |[.,;]|$)/gi, '$1 enabled'],
  [/^(?:stop|quit) (?=\w+ing\b)/gi, 'do not '],
];

/** Spells every denial with a word of `NEGATION`. */
export function withPlainNegations(text: string): string {
  return text
    .replace(/\b(c)an(?:['’]t|not)\b/gi, '$1an not')
    .replace(/\b(w)on['’]t\b/gi, '$1ill not')
    .replace(/n['’]t\b/gi, ' not');
}

export function withPlainDenials(text: string): string {
  return DENIALS.reduce((plain, [form, denial]) => plain.replace(form, denial), text);
}
