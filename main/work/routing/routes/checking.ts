import type { Route } from './route';
import { anyOf, EDIT, GAP, ORDER, PAGE } from './vocabulary';

const CHECK = '(?:check|verify|confirm|review|inspect|validate|make sure|ensure|look over|go over)';

export const DEBUG: Route = {
  name: 'debug',
  description: 'Faults and flaky behaviour: find out why something fails',
  size: 'small',
  edits: true,
  taskType: 'bug',
  triggers: [
    `${ORDER}(?:debug(?! (?:log|flag|print|mode))|diagnose|troubleshoot)|root cause`,
    '(?:fix|find|hunt|chase|squash)(?: \\S+){0,4} (?:bug|crash|regression|leak|race|hang|failures?)(?! (?:report|ticket))',
    '^why (?:is|are|does|do|did|will|can|am) (?:not|the|my|our|this|it|i|we|_symbol)',
    'flaky|flakes|flakiness|intermittent(?:ly)?|sporadic(?:ally)?|heisenbug',
    'segfaults?|deadlocks?|race condition|memory leak|stack ?trace|traceback|core dump',
  ],
  signals: [
    'bugs?|buggy|busted|borked|broken|broke|regression|regressed|glitch\\w*|_exception|corrupt\\w*|garbled',
    'crash(?:e?s|ed|ing)?|misbehav\\w+|can not find|[45]\\d\\ds|fails|failed|failing|hangs?|hanging|freez(?:es|ing)|stuck|panics?|dies',
    'throws|throwing|errors out|erroring|blows up|leak(?:s|ing)|times out|timing out|oom|nan',
    '(?:not|never|stopped|stops|no longer) (?:\\w+ )?(?:work|load|render|start|respond|fir|sav|updat|show|compil|build|connect|open|run|send|arriv|boot)(?:e|s|es|ing)?',
    '(?:^|(?<=out |me |understand |see |idea ))why (?!do people|not)|what is (?:wrong|causing|going on)',
    '(?:get|gets|getting|got|see|seeing|returns?|returning|gives?|giving|with) (?:\\S+ ){0,3}(?:errors?|exceptions?|[45]\\d\\ds?|undefined|timeouts)',
    'used to (?:work|be)|worked (?:yesterday|before|fine|last)|works (?:locally|on my|fine)|only (?:happens|fails)',
    '(?:is|are|goes|go|went|comes? (?:out|back|up)|shows?|turns?|looks?) (?:\\w+ )?(?:wrong|off|blank|empty|white|black|red|missing|incorrect|stale|null|duplicated)',
    '(?:wrong|incorrect|blank|stale|empty) (?:screen|page|total|value|results?|data|order|place|output)',
    '(?:white|blank) (?:screen|page)|is not a function|is not defined|loops? back|redirect loop|sits there|used to take|(?:different|wrong) \\w+ (?:each|every) time',
    'keeps? (?!think|wonder|hear|see|runn)\\w+ing|out of memory|infinite loop|nothing happens|does nothing',
    '(?:users?|customers?|people|nobody|no one) (?:\\w+ )?(?:report\\w*|complain\\w*|say|can not|can log)',
  ],
  hints: [
    'errors?|exception|wrong|incorrect|unexpected(?:ly)?|weird|strange|odd|fail|failures?|problem',
    'sometimes|randomly|occasionally|suddenly|silently|twice|forever|anymore|ever since|since|whenever',
    'even though|although|but|instead of|expected|supposed to',
    'can not|will not|does not|is not|are not|never',
    'slow|sluggish|spikes?|lag\\w*|disappear\\w*|vanish\\w*|flicker\\w*|missing|duplicates?',
    'investigate|figure out|track down|dig in(?:to)?|reproduce|get to the bottom',
  ],
  against: [`^(?!fix|patch)${EDIT}`, '(?:ticket|issue|tests?) for', 'typo|spelling|broken link'],
  exampleSet: 'debug',
};

export const AUDIT: Route = {
  name: 'audit',
  description: 'Checking that code is wired up, or checking what was just committed',
  size: 'small',
  taskType: 'investigation',
  triggers: [
    `${ORDER}audit(?! (?:log|trail|table))|(?:an|wiring|run the|quick) audit(?! (?:log|trail|table))|wiring`,
    `(?:${CHECK}|is|are|did|was|whether)${GAP}(?: \\S+){0,3} (?:wired|hooked (?:up|in|into)|plugged in|connected (?:up|properly|correctly|end))`,
    `${CHECK}${GAP} (?:last|latest|recent|previous|my|that) (?:\\w+ )?(?:commits?|changes?|diff|push|merge)`,
  ],
  signals: [
    '(?:i|we) (?:have )?(?:just )?(?:committed|pushed|merged)|just (?:committed|pushed|merged|landed)|post commit',
    '(?:find|any|for) dead code',
    'dead code|orphan(?:s|ed)?|dangling|loose ends?|unreachable|unwired|leftovers?|left (?:behind|over)',
    '(?:actually|really|never|all|properly|correctly|not) (?:\\w+ )?(?:registered|imported|reachable|connected|mounted|rendered|routed|wired|referenced|exported)',
    '(?:forg[eo]t|miss|missed) (?:to \\w+ )?(?:anything|something)|sanity check|(?:wire|hook|plug) (?:anything|everything)',
    `${CHECK}${GAP} (?:commit|head|everything|nothing|pr|branch)`,
  ],
  hints: [`${CHECK}|double check`, 'commit|connected|registered|reachable|unused|end to end'],
  exampleSet: 'audit',
};

export const BROWSE: Route = {
  name: 'browse',
  description: 'Looking at a page in a browser',
  size: 'small',
  taskType: 'investigation',
  roles: ['browser'],
  triggers: [
    'screen ?shots?|screen ?grab|screen capture',
    `${ORDER}(?:open|visit|load|browse(?: to)?|navigate to|go to|pull up|bring up|head to|view)${GAP} ${PAGE}`,
  ],
  signals: [
    `(?:in|with|using) (?:a |the |my )?(?:\\w+ )?${anyOf('browser chrome firefox safari')}`,
    `(?:look at|check|see|inspect|glance at|what is on|test)${GAP} ${PAGE}`,
    `${PAGE}${GAP} (?:looks?|renders?|displays?|appears?)`,
    'visual(?:ly)?|eyeball|click (?:through|around)|navigate to|_localhost|lighthouse',
  ],
  hints: [
    '_url|browser|viewport|scroll|click|on mobile|responsive|layout|looks? like|running',
    PAGE,
  ],
  against: [`^${EDIT}`, '^look up'],
  exampleSet: 'browse',
};
