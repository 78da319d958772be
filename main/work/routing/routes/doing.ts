import type { Route } from './route';
import { anyOf, EDIT, GAP, ORDER, QUESTION, RESHAPE, TECHNOLOGY } from './vocabulary';

const CARRY_OUT =
  '(?:execut(?:e|ing)|run|implement|carry out|follow|work (?:through|on)|start|begin|kick off|resume|continue|finish|do|apply|build|pick up|proceed|go|complete|ship|tackle)';

export const EVERYWHERE = [
  'across|throughout|everywhere|(?:app|project|system|repo|site|codebase) wide|end to end',
  `(?:whole|entire|all(?: of)?(?: the| our)?|every|each|the) (?:codebase|monolith|monorepo)`,
  `(?:whole|entire|all(?: of)?(?: the| our)?|every|each|several|multiple) (?:\\w+ ){0,2}?${anyOf(`
    apps? api backend frontends? services? endpoints? modules? packages? layers? pages? screens?
    components? clients? callers? handlers? models? tables? routes? paths? project system files
  `)}`,
];

const SUBSYSTEM = anyOf(`
  authentication authori[sz]ation oauth2? sso rbac 2fa mfa i18n tenancy ci cicd pipeline
  infrastructure microservices? kubernetes schema migrations? billing subscriptions? webhooks?
  caching observability monitoring layer engine framework architecture queue replica
`);

export const EXECUTE: Route = {
  name: 'execute',
  aliases: ['executor'],
  description: 'Carrying out a plan file that is named',
  size: 'large',
  taskType: 'feature',
  triggers: [
    `${CARRY_OUT}(?: \\S+){0,8} _plan`,
    `^_plan\\W*(?:${CARRY_OUT}|$)`,
    '(?:execute|carry out|implement|follow|work through|run|resume)(?: the| this| that| my| our)?(?: \\w+)? (?:plan|_document)',
    '_document.* (?:implement|execute|build|carry) (?:it|them|that)',
    `(?:plan|steps|tasks|phases?|checklist)${GAP} _document`,
  ],
  signals: ['_plan'],
  hints: ['execute|the plan|this plan|phase|steps|wave|approved'],
  against: [
    'typo|(?:write|draft|create|make|review|summari[sz]e|update|delete|rename) (?:a |the )?_?plan',
  ],
  exampleSet: 'execute',
};

export const DIRECT_EDIT: Route = {
  name: 'direct',
  description: 'A small, clear edit or command: just do it',
  size: 'small',
  edits: true,
  whenLarger: 'plan',
  triggers: [
    '^(?:deploy|publish|commit|push|rebase)(?! (?:is|was|fails?|failed|keeps|notifications?))',
  ],
  signals: [
    '(?:should|needs to|must) (?:be|say|read) (?:\\d\\S*|\\S+,? (?:not|instead))',
    '_foreign',
    '^(?:add|write) (?:a|an|one) (?:\\w+ )?(?:test|helper|getter|flag|check|import)',
    'typos?|misspel\\w+|spelling|docstrings?|a comment|log (?:line|statement|message)|null check|unused (?:import|variable)s?|one liner?',
    'and (?:add |write )?a test\\W*$',
    `^${EDIT} .* line \\d+`,
    `${ORDER}(?:run|rerun|commit|push|rebase|stash|install|restart|deploy|publish|release|tag|regenerate|cherry pick)(?! (?:this|it) (?:past|by))`,
  ],
  hints: [
    `${ORDER}${EDIT}`,
    '_file|_document|readme|changelog|gitignore|line \\d+|this (?:file|function|line|method)',
  ],
  against: [`${QUESTION}(?! (?:we|i) ${EDIT})`],
  exampleSet: 'edit',
};

export const ERRAND: Route = {
  name: 'direct',
  description: 'An errand in the calendar, chat, mail, tracker or another server',
  size: 'small',
  triggers: [
    '(?:need|order|request|get)(?: me)? an? (?:\\w+ )?(?:laptop|macbook|headset|keyboard)(?= for|\\W*$)',
    `my (?:next |last )?(?:calendar|schedule|agenda|inbox|meetings?|e?mails?|tickets)|am i (?:free|busy|available)|(?:what|which|any) meetings`,
    `${ORDER}(?:send|draft|reply|respond|forward|post|write|compose|shoot)${GAP} (?:e?mail|message|dm|invite|slack|channel|thread|note to)(?! (?:field|template|validat|handler|service|queue))`,
    '(?:ticket|request) (?:to|with) it',
    `^let (?:\\w+ ){1,3}know`,
    `${ORDER}(?:schedule|book|reschedule|cancel|set up|arrange|find|move)${GAP} (?:meeting|call with|1:1|sync with|room|slot|time (?:with|for|to meet)|standup|invite)`,
  ],
  signals: [
    'heads up|(?:vpn|admin) access|(?:minutes|hour|lunch|coffee) with|(?:both|all) free|my (?:day|week) looks?',
    `${ORDER}(?:e?mail|message|ping|dm|notify|tell(?! me)|remind|invite|announce|slack|post|reply to|let (?:\\w+ ){1,2}know)`,
    '(?:on|in|to|via|search|check) (?:slack|teams|discord|jira|confluence|notion|gmail|the wiki)|#[a-z]\\S+',
    `(?:file|open|create|raise|close|assign|update|move|comment on|transition|submit)${GAP} (?:ticket|_ticket|jira|request)`,
    'runbooks?|(?:internal|company|team) (?:docs?|wiki|policy)|handbook|service desk|help ?desk',
    '(?:new|replacement|order a|request a) (?:laptop|monitor|keyboard|headset|badge)|(?:request|need|get) (?:\\w+ ){0,3}access',
    '(?:e?mail|number) of the|look up (?:\\w+ ){1,3}at|contact (?:at|for|details|info)|phone number (?:of|for)|who is (?:the|our) \\w+(?: \\w+)? at',
  ],
  hints: [
    'calendar|meetings?|channel|slack|unread|tomorrow|(?:mon|tues|wednes|thurs|fri)day|the team',
  ],
  exampleSet: 'errand',
};

export const PLAN: Route = {
  name: 'plan',
  description: 'A concrete medium or large change to existing code: plan it first',
  size: 'medium',
  edits: true,
  signals: [
    `${ORDER}${RESHAPE}(?! (?:this|that|the) (?:function|method|loop|line|comment|sentence|test))`,
    ...EVERYWHERE.map(
      (breadth) => `${ORDER}(?:${EDIT}|${RESHAPE}|roll out|build) .*(?:${breadth})`,
    ),
    `^implement(?! (?:the|a) (?:\\w+ )?(?:function|method|helper|_symbol)| _symbol)|^(?:switch|move|upgrade|convert) .* to ${TECHNOLOGY}`,
    `${ORDER}(?:move|switch|upgrade|convert|swap|replace|transition|change how)${GAP} (?:from${GAP} to|over to|onto|out \\w+ for)`,
    `${ORDER}(?:swap|replace) (?:out )?our${GAP} (?:for|with)`,
    `${ORDER}(?:add|implement|build|set up|create|enable|support|roll out|extend|replace|move)${GAP} (?:${SUBSYSTEM}|support (?:for|to))`,
    `${ORDER}(?:break up|split up)|${ORDER}(?:split|break|extract|pull|carve)${GAP}(?: \\S+){0,3} into (?:\\w+ ){0,2}(?:services?|packages?|modules|library|microservices)`,
    `${ORDER}(?:${EDIT}|${RESHAPE}|set up|build) [^,]+,[^,]+(?:,| and) `,
    `${ORDER}${EDIT} .* (?:to|in|for|of) (?:the|our) (?:app|application|platform|product|system|backend|frontend)\\W*$`,
    `^${EDIT}(?=.* (?:api|backend|endpoints?|model|database|worker|queue))(?=.* (?:ui|page|screen|frontend|clients?)) .* and`,
    '(?:make|write|draft|need|create) a plan|^plan',
  ],
  hints: [
    `${ORDER}(?:implement|set up|upgrade|build|${RESHAPE})`,
    `^${EDIT} .* (?:and (?:update|add|the|move|migrate)|including|along with|as well as)`,
    `^(?:${EDIT}|${RESHAPE}) (?:\\S+ ){8}\\S+`,
    SUBSYSTEM,
  ],
  against: [QUESTION, 'typos?|docstrings?|a comment'],
  exampleSet: 'plan',
};
