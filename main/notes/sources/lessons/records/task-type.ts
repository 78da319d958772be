import type { TaskType } from './experience';

/** The first that matches wins. */
const WORDINGS: [TaskType, RegExp][] = [
  ['documentation', /\b(?:document(?:ing)?|docstrings?|readme|changelog|typos?|docs)\b/i],
  ['bug', /\b(?:bugs?|fix(?:ing|ed)?|debug\w*|crash\w*|flaky|broken|regression|failing)\b/i],
  ['deploy', /\b(?:deploy\w*|releas(?:e|ing)|publish\w*|roll(?:ing)? ?out)\b/i],
  [
    'refactor',
    /\b(?:refactor\w*|renam\w+|extract\w*|restructur\w+|migrat\w+|rewrit\w+|simplify\w*)\b/i,
  ],
  ['test', /\b(?:tests?|testing|coverage)\b/i],
  ['configuration', /\b(?:config\w*|set(?:ting)? up|settings?|upgrad\w+|bump\w*|install\w*)\b/i],
  ['investigation', /\b(?:investigat\w+|research\w*|find(?:ing)? out|profil(?:e|ing)|why)\b/i],
  ['feature', /\b(?:add(?:ing)?|implement\w*|build(?:ing)?|creat(?:e|ing)|feature)\b/i],
];

/** The kind of task that these words describe, if they say. */
export function taskTypeOf(text: string): TaskType | undefined {
  return WORDINGS.find(([, wording]) => wording.test(text))?.[0];
}
