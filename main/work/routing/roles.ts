import { GAP, MODEL, ORDER, TECHNOLOGY } from './routes/vocabulary';

/** A kind of MCP server. Phrases are written as a route's cues are. */
export interface Role {
  name: string;
  /** Parts of the names that such servers go by. */
  servers?: string[];
  /** The task needs the server, if only to read. */
  reads?: string[];
  /** The task changes something there. */
  writes?: string[];
  /** The task reaches other people through it, which always needs approval. */
  sends?: string[];
  /** Rules the role out. */
  against?: string[];
  /** Roles that this one makes needless. */
  replaces?: string[];
}

const TICKET = '(?:_ticket|tickets?|jira|epic|(?:github|linear) issue|an issue)';
const CHAT = '(?:slack|discord|(?:ms|microsoft|on|in) teams|#[a-z]\\S*)';
const MEETING =
  '(?:meetings?|a call|call with|1:1|sync with|invite|standup|appointment|calendar|room)';
const TELL =
  '(?:post|send|share|reply|respond|announce|tell|write|say|drop|put|message|ping|notify)';
const DAY =
  '(?:today|tomorrow|(?:this|next) (?:week|morning|afternoon)|(?:mon|tues|wednes|thurs|fri)day)';
const HARDWARE =
  '(?:laptop|monitor|keyboard|headset|badge|macbook|dock(?:ing station)?|webcam|charger)';
const NOT_CODE =
  '(?! (?:field|template|validat|handler|service|queue|address|column|function|class|module))';

export const DEFAULT_ROLES: readonly Role[] = [
  {
    name: 'tracker',
    servers: [
      'jira',
      'atlassian',
      'linear',
      'youtrack',
      'asana',
      'shortcut',
      'trello',
      'github',
      'gitlab',
    ],
    reads: [
      '_ticket|jira|backlog|sprint|(?:my|open|assigned) (?:tickets|issues)|(?:issue|ticket) #?\\d+|^\\W*[a-z]{2,6}-\\d+\\W*$',
    ],
    writes: [
      `^(?:re)?assign${GAP} (?:bug|story|task|issue) to`,
      `${ORDER}(?:file|create|raise|open an?|close|assign|update|move|mark|comment on|transition)(?: \\S+){0,3}? ${TICKET}`,
    ],
  },
  {
    name: 'internal docs',
    servers: ['glean', 'confluence', 'notion', 'wiki', 'guru', 'sharepoint', 'atlassian'],
    reads: [
      'runbooks?|playbooks?|wiki|confluence|glean|handbook|knowledge base|post ?mortems?|(?:in|on|search) notion',
      '(?:internal|company|team|our) (?:\\w+ )?(?:docs?|documentation|polic(?:y|ies)|guides?|guidelines|procedures?)',
      'written (?:down|up) (?:some|any)where|(?:what|where) is our (?:\\w+ )?process|onboarding (?:docs?|guide)|sops?',
    ],
  },
  {
    name: 'library docs',
    servers: ['context7', 'devdocs', 'deepwiki', 'docfork'],
    reads: [
      'how (?:do i|do you|to|can i|should i|do we) (?:use|configure|call|set up)(?! (?:this|you|cairn|it)\\b)',
      `how (?:do i|do you|to|can i) .*${TECHNOLOGY}`,
      `(?:library|api|official|sdk|framework|${TECHNOLOGY}) (?:\\w+ )?(?:docs|documentation|reference)|(?:docs|documentation) (?:for|on|of) ${TECHNOLOGY}`,
      `(?:look up|check|read|find|get|fetch|pull up|what do) the (?:latest |current )?(?:docs|documentation) (?:for|on|of|say about) (?!our|this|the)\\w+`,
      `^how does ${TECHNOLOGY} \\S+ work|way to (?:use|configure|call|set up) ${TECHNOLOGY}`,
      `(?:api|syntax|options|signature) (?:for|of|in) ${TECHNOLOGY}|(?:usage|examples?|how to|how do i)${GAP} (?:library|sdk|framework)`,
    ],
    against: ['^(?:write|update|add|fix)', '(?:our|internal) (?:\\w+ )?(?:docs|documentation)'],
  },
  {
    name: 'calendar',
    servers: ['calendar', 'gcal', 'caldav', 'outlook'],
    reads: [
      '(?:my|our|their|his|her|team|the) (?:calendar|schedule|agenda)|meetings?(?! notes)|availability of|appointments?',
      '(?:am i|are we|is \\w+|i am|are they) (?:\\w+ )?(?:free|busy)|free (?:time|slots?|hour|half)|(?:find|open) (?:a |some )?(?:time|slot)',
      `(?:do i have|have i got|what is (?:on|happening)|what does my|am i doing)${GAP} ${DAY}|my (?:day|week|morning|afternoon) looks?`,
      `when (?:is|are|am|can)${GAP} (?:free|available|meet)|(?:free|available) (?:on )?${DAY}`,
    ],
    sends: [
      `${ORDER}(?:schedule|book|reschedule|cancel|set up|arrange|move|send|accept|decline)${GAP} ${MEETING}`,
      `${ORDER}(?:schedule|book|set up|arrange|grab)${GAP} (?:minutes|mins?|hour|time|lunch|coffee|chat|review|demo|interview) with`,
    ],
    writes: [`${ORDER}(?:add|put|block)${GAP} calendar`],
    against: [
      '(?:job|task|script|backup) to run',
      '(?:calendar|meetings?|appointments?) (?:component|widget|view|page|module|picker|feature|app|model|table|endpoint|class|form)',
    ],
  },
  {
    name: 'chat',
    servers: ['slack', 'discord', 'teams', 'mattermost', 'zulip', 'telegram'],
    reads: [
      `${CHAT}|(?:in|from|on|to) the (?:\\w+ ){1,2}channel|(?:read|summari[sz]e|catch (?:me )?up|reply|said|say|discussed)${GAP} (?:thread|channel)|dms`,
    ],
    writes: [`draft${GAP} ${CHAT}`],
    sends: [
      `${ORDER}${TELL}(?: \\S+){0,8}? (?:${CHAT}|channel|thread)`,
      `^(?:tell|ask) (?!me|it|for|the|you|users?|${MODEL})\\w+ (?:that|i|we|the|if|whether)(?!.*e?mail)`,
      `${ORDER}(?:ping|dm|slack|notify|message|tell (?:the )?(?:\\w+ )?(?:team|everyone)|let (?:\\w+ ){1,3}know|give${GAP} heads up|send${GAP} (?:message|dm))(?!.*(?:by|via|over) e?mail)`,
    ],
    against: ['slack (?:integration|webhook|client|bot|poller|handler)|#[\\da-f]{6}|#[\\da-f]{3}'],
  },
  {
    name: 'mail',
    servers: ['gmail', 'mail', 'outlook', 'imap'],
    reads: [
      `gmail|my (?:inbox|e?mails?)|(?:unread|latest|last|any) e?mails?|e?mails? from|e?mail(?:ed)? (?:me|us)|\\w+'s e?mail(?! address)`,
    ],
    writes: [
      `(?:draft|compose|write|prepare)${GAP} (?:e?mail|reply)${NOT_CODE}|e?mail drafts?|(?:a|my) drafts? to|my drafts`,
    ],
    sends: [
      `${ORDER}(?:send|forward|reply to|respond to|shoot)${GAP} e?mail${NOT_CODE}`,
      `${ORDER}(?:write|reply) to \\S+@\\S+`,
      `${ORDER}e?mail${NOT_CODE} \\w+|(?:by|via|over) e?mail`,
    ],
  },
  {
    name: 'service desk',
    servers: ['freshservice', 'servicenow', 'zendesk', 'freshdesk', 'servicedesk', 'helpdesk'],
    reads: [
      'service ?desk|help ?desk|freshservice|servicenow|it (?:ticket|support|request)|(?:ticket|request) (?:to|with) it|(?:hardware|access) requests?',
    ],
    writes: [
      `(?:new|replacement|order an?|request an?|need an?) (?:\\w+ )?${HARDWARE}(?! (?:shortcut|navigation|event|handler|component|for the \\w+ (?:service|api)))`,
      `my ${HARDWARE}${GAP} (?:broken?|cracked|died|dead|stolen|lost)|(?:ask|get|tell|contact) it to (?:replace|order|reset|unlock)`,
      '(?:vpn|admin|badge|building) access(?! (?:check|control|level))|(?:licen[cs]e|seat) for (?:me|the new)|unlock my account',
      '(?:request|need|get|grant)(?: \\w+){0,3} access to|(?:file|submit|raise|open) (?:an? )?(?:hardware|access) request',
    ],
    replaces: ['tracker'],
  },
  {
    name: 'browser',
    servers: ['playwright', 'puppeteer', 'browser', 'selenium', 'chrome'],
    reads: [
      'screen ?shots?|in (?:a|the) (?:\\w+ )?browser|^\\W*_url\\W*$|(?:open|visit|read|fetch|look at) _(?:url|localhost)',
    ],
  },
  {
    name: 'browser profiling',
    servers: ['devtools', 'lighthouse'],
    reads: [
      'lighthouse|web vitals|lcp|devtools|performance (?:trace|profile)|network waterfall|layout shifts?|heap snapshot',
      `${ORDER}profil(?:e|ing)${GAP} (?:page|site|browser|frontend|render\\w*|load)|(?:page|browser) (?:load |rendering )?(?:performance|profil\\w+)`,
      '(?:network (?:requests|tab|activity)|(?:cpu|memory) usage|frame rate|paint times?).* (?:browser|chrome|page)',
    ],
    replaces: ['browser'],
  },
  {
    name: 'step-by-step reasoning',
    servers: ['sequential', 'thinking', 'reasoning'],
    reads: [
      'trade ?offs?|step by step|reason (?:through|about)|pros and cons|weigh(?:ing)? (?:up|the|each|our)|(?:think|walk|work) through th(?:is|e) (?:decision|choice|options)',
    ],
  },
  {
    name: 'platform docs',
    servers: ['apple', 'sosumi', 'xcode'],
    reads: [
      'swiftui|swiftdata|(?:ui|app|health|store|cloud|map|widget|ar|reality|sprite|scene|home|watch)kit|avfoundation|core ?(?:data|ml|animation|location|bluetooth)',
      'apple(?:\\S*) (?:\\w+ )?(?:docs|documentation|frameworks?|apis?|guidelines)',
      '(?:framework|api|sdk)s? (?:on|in|for) (?:ios|macos|watchos|visionos)|(?:ios|macos|watchos|visionos) (?:framework|api|sdk)s?|(?:combine|foundation|metal|vision) framework',
      '^how (?:do i|to|can i) .* (?:on|in) (?:ios|watchos|visionos)|ui(?:table|collection)?view(?:controller)?|urlsession|nswindow',
    ],
    replaces: ['library docs'],
  },
  {
    name: 'contacts',
    servers: ['lusha', 'contacts', 'hubspot', 'salesforce', 'apollo', 'clearbit', 'crm'],
    reads: [
      'contact (?:at|for|details|info\\w*)|my contacts|(?:phone number|e?mail address) (?:of|for)|e?mail of|look up (?:\\w+ ){1,3}at|linkedin|who works (?:at|there)',
      `\\w+'s (?:phone|number|e?mail address|contact)|who is \\w+ \\w+ (?:at|from)|(?:about|on|research) the company \\w+`,
      `(?:who is|find|look up) (?:the|our) (?:\\w+ )?(?:ceo|cto|cfo|vp|head|founder|manager|director|recruiter)|(?:look up|enrich)${GAP} (?:company|person|contact|lead)`,
    ],
  },
];
