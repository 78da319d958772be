/** The wordings that a reply may use, as sources of regular expressions. */
import { NAMED_STEP } from './step-numbers';

const IT = '(?: (?:it|this|that|all|everything|(?:the|this|that) (?:whole )?(?:plan|thing)))?';

export const APPROVAL = oneOf(
  `(?:i )?(?:approve|accept|confirm)${IT}(?: steps)?`,
  '(?:plan )?(?:approved|accepted|confirmed|agreed)',
  `(?:let'?s )?(?:go ahead|proceed|carry on|continue)(?: with${IT}(?: steps)?)?`,
  `go ahead and (?:do|run|ship|start)${IT}`,
  "(?:let'?s |good to |ready to )?go(?: for it| on)?",
  `(?:let'?s )?(?:ship|do|run|execute) (?:it|this|that|them all|the plan)`,
  '(?:(?:it|this|that|the plan|plan|all|everything) )?(?:looks?|sounds?|seems) (?:all )?(?:good|great|fine|right|ok)(?: to me)?',
  "(?:that |it )?works for me|fine (?:by|with) me|all good|that'?s fine|sounds like a plan",
  'y|yes|yep|yup|yeah|lgtm|sgtm|absolutely|of course|green light|make it so|ship|\\+1',
  '👍|✅|🚀',
);

/** Alone it approves. Beside an edit it is just a manner of speaking. */
export const ASSENT = 'ok|okay|sure(?: thing)?|alright|all right|fine|great|perfect';

/** Goes with an edit, and approves nothing by itself. */
const THE_REST =
  '(?:(?:the )?rest|everything else) (?:is|are|looks?) (?:fine|good|ok|okay)|(?:do|keep) the rest';

export const DENIAL = oneOf(
  `(?:i )?(?:deny|reject|decline|cancel|abort|stop|scrap|abandon|veto|forget)${IT}`,
  '(?:plan )?(?:denied|rejected|declined|cancell?ed|not approved)',
  `(?:i )?(?:do not|don'?t|never|let'?s not|cannot|can'?t|won'?t) (?:go(?: ahead)?|proceed|approve|continue|ship|do|run|start)(?: with)?${IT}`,
  "(?:(?:it'?s|that'?s|this is) a )?no[ -]go",
  "no way|no|n|nope|nah|never ?mind|absolutely not|definitely not|let'?s not|do not|don'?t|👎",
);

/** Says nothing about the plan. */
export const COURTESY = oneOf(
  'please|pls|thanks|thank you|thx|cheers|sorry|now|just|actually',
  'no (?:problems?|worries|objections?|changes(?: needed)?)',
  'as (?:is|planned|proposed|written)',
  THE_REST,
);

/** Said of a step, these drop it. */
export const UNWANTED = oneOf(
  "(?:just |please |let'?s |you can )?(?:(?:skip|drop|remove|delete|omit|cut|scrap|ignore|forget|get rid of|don'?t do|do not do)(?: it| them| th(?:is|at)(?: one| step)?| the step)?|leave (?:it |this |that )?out)(?: entirely| altogether| completely)?",
  "(?:(?:it|this|that) )?(?:(?:is |are )?(?:not|no longer)|isn'?t|aren'?t) (?:needed|necessary|required|wanted)",
  '(?:(?:it|this|that) )?(?:is |are )?(?:unnecessary|unneeded|redundant)|no need',
  "(?:don'?t|do not) bother(?: with (?:it|this|that))?",
  '(?:can|should) (?:go|be (?:skipped|dropped|removed|deleted|left out))',
);

/** Said of a step, these leave it as it is. */
export const WANTED = oneOf(
  `(?:is |are |looks? )?(?:${APPROVAL}|${ASSENT}|good|correct|unchanged)`,
  '(?:keep|leave)(?: it| th(?:is|at)(?: one| step)?)?(?: as (?:it )?is)?|stays?',
);

/** The text of an edit that adds to its step, or sets a condition on it, and does not replace it. */
export const SUPPLEMENT = new RegExp(
  '^(?!.*\\binstead\\b)(?:' +
    oneOf(
      "(?:please )?(?:and|plus|but|add|include|additionally|in addition|make sure|ensure|remember|be careful|keep|skip|avoid|without|no|never|don'?t|do not)\\b",
      '.*\\b(?:also\\b|(?:too|as well|first|afterwards)$)',
    ) +
    ')',
  'is',
);

/** In the text of an edit, these show that the person has not made up their mind. */
export const DOUBT = new RegExp(
  oneOf(
    '\\?(?:\\s|$)',
    "^(?:hm+|um+|wait$|why|what|how|which|explain|tell me|can you|could you|i (?:do not|don'?t) (?:like|know|think|understand|agree))\\b",
    `^(?:${DENIAL})$`,
    // A remark or a question about the step, where an instruction would begin with what to do.
    "^(?:this|that|it(?! (?:should|must) (?:use|call|go through) )|i(?!(?:'d| would)? (?:prefer|rather|want)\\b)|is|are|does|did|will|would|should|do (?:you|we)|nope|nah|not|too)(?=[ ',]|$)",
    "\\b(?:not|don'?t|never) \\w+ anything (?:until|before|unless)\\b|\\b(?:and|then) deny$",
    '\\b(?:not sure|unsure|no idea|not yet|maybe|perhaps|hold (?:on|off)|let me|show me|ask me|check with me|wait for (?:me|my)|until i|before you (?:start|go|proceed)|never ?mind)\\b',
    "\\b(?:not|don'?t|never|can'?t|won'?t) (?:approved?|proceed|go ahead|(?:go|start|begin|continue|ship|run|do)(?: it| this| anything| the plan)?(?: yet|[,.;!]|$))",
    '\\b(?:deny|cancel|reject|abort|stop|scrap) (?:the |this )?(?:whole )?(?:plan|everything)\\b',
    `(?:[,.;:!—–\\n]| -| but| actually)\\s*(?:${DENIAL}|wait)\\s*(?:[,.;!]|$)`,
    // What looks like a second edit, but was not understood as one.
    '(?:[,.;\\n]|\\b(?:and|but|then))\\s*(?:\\S+ ){0,2}(?:(?:skip|only) \\d|(?:skip|only|drop|remove|for) steps? \\d|add:)',
    `(?:[,.;]\\s|\\n|\\b(?:and|but)\\s)(?:\\S+ ){0,3}(?:${NAMED_STEP}|steps \\d|the last one)`,
  ),
  'i',
);

export function oneOf(...sources: string[]): string {
  return sources.join('|');
}
