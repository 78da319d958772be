import type { Route } from './route';
import { anyOf } from './vocabulary';

const LINK = '(?:_ticket|_url|#\\d+)';
const LEAD_IN = anyOf(`
  look at see read fetch get open check out ticket issue pr this the here is do handle work on take
  a pick up start re what about show me
`);

/** Words that point at something, or wish for something, without saying what. */
const EMPTY = anyOf(`
  it its this that these those them the a an one ones thing things stuff something anything everything
  some all bit little lot more less other same again here there now then before earlier last time
  i me my we us you your is are be was am not no yes ok okay just really quite very kind of sort
  to for with on in up out at about from as but and or so like by over what know mean need needs want
  do does done doing make fix fixed change update improve clean tidy handle deal take care help work
  works working go get look into feel seems? think best check try finish continue start lets can could should would will have
  better nicer good nice right wrong off bad broken weird different faster properly quick quickly asap
  usual thoughts hm+ uh+ um+ hello hi hey well maybe whatever somehow code tweak polish optimi[sz]e
  refactor redo way
`);

export const FETCH: Route = {
  name: 'fetch',
  description: 'A bare ticket key or URL: read it, then orient again',
  size: 'small',
  triggers: [`^\\W*(?:${LEAD_IN}\\W+){0,4}(?:${LINK}\\W*(?:and )?)+$`, `^\\W*${LINK}\\W*$`],
  signals: [
    `^\\W*(?:_ticket|#\\d+)\\W*$|^\\W*[a-z]{2,6}-\\d+\\W*$`,
    `^\\W*(?:\\w+\\W+){0,3}_ticket\\W*$`,
  ],
  against: [`^(?!.*(?:${LINK}|[a-z]-\\d))\\w+`],
  exampleSet: 'fetch',
};

export const CLARIFY: Route = {
  name: 'clarify',
  description: 'Too vague to act on',
  size: 'small',
  question: 'Which file, feature or behaviour do you mean, and what should be true afterwards?',
  triggers: [`^\\W*(?:${EMPTY}(?:\\W+|$)){1,20}$`],
  signals: [`^(?:${EMPTY}\\W+){2,20}$|^(?:${EMPTY}\\W+){0,20}${EMPTY}\\W*$`, '^\\W*[a-z]+\\W*$'],
  against: [
    '^what can',
    '^\\W*(?:i need )?help(?: me)?\\W*$',
    '^\\W*(?:help|menu|usage|commands)\\W*$',
  ],
  hints: ['stuff|the thing|that thing|you know|whatever|somehow'],
  exampleSet: 'clarify',
};

export const HELP: Route = {
  name: 'help',
  aliases: ['menu'],
  description: 'The menu of what can be done here',
  size: 'micro',
  showsMenu: true,
  triggers: [
    '^\\W*(?:help|menu|usage|commands|options|skills|routes|h|\\?)\\W*$',
    '^\\W*(?:help(?: me)?|i need help)\\W*$|^\\W+$',
    'what (?:else |all |things )?(?:can|do) (?:you|cairn|ftm|this tool) (?:do|help|offer)|what (?:are you|is cairn) (?:capable|able|for)|what can i (?:ask|do here|do with|say)',
    '^(?:list|show|what|which)(?: (?:me|the|all|your|are|available|of|kind))* (?:commands|skills|capabilities|menu|help|routes(?= are there| do you| can)|workflows)(?: (?:are|is|there|available|do|you|have|can|i|use|exist|know|menu))*\\W*$',
    'how (?:do i use|does) (?:this|you|cairn|ftm)(?: tool| thing)?(?: work)?\\W*$',
  ],
  signals: [
    'what (?:can|do) you do|my options|your (?:capabilities|features|commands|skills)|available (?:commands|skills)',
    '^\\W*help(?: me)?\\W*$|how do i (?:use this|get started)',
  ],
  exampleSet: 'help',
};
