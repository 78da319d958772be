import type { Route } from './route';
import { anyOf, GAP, MODEL, ORDER } from './vocabulary';

const PRODUCT = anyOf(`
  app application tool game website site platform service product bot plugin extension startup tracker
  dashboard marketplace cli saas something assistant system prototype mvp library feature portal
`);

export const BRAINSTORM: Route = {
  name: 'brainstorm',
  description: 'Ideas and design, or something new to build that has no plan yet',
  size: 'medium',
  taskType: 'feature',
  triggers: [
    'brainstorm\\w*|inspiration|ideate|spitball\\w*|riff on|blue sky|dream up|how might we',
    '(?<!no |any |good |bad )ideas?(?! (?:why|what|where))',
    '(?:would not it|would it not|would it|it would) be (?:cool|nice|great|neat|fun)',
  ],
  signals: [
    'what if (?:we|i|users|there|the|you)|imagine',
    `(?:want to|like to|lets|thinking (?:of|about)|going to|could|help me|^) ?(?:build|mak|creat|design|start|launch|invent|prototyp)(?:e|ing)? (?:me |us |her |him |them )?(?:a|an|some|my own|our own|something)(?:${GAP} ${PRODUCT}|(?<=something))`,
    'think (?:through|about|of|up)|thinking (?:about|of)|toying|mulling|kick(?:ing)? around|bounce|talk (?:it|this) (?:over|through)',
    'from scratch|greenfield|side project|concepts?|come up with|sketch|explore|envision',
    'some (?:kind|sort) of|not sure (?:where|how|what)|open to|nothing is decided|no plan',
    '(?:how|what) (?:should|could|would|can) (?:we|i|you) (?:design|approach|build|make|improve|offer|do)|ways (?:to|we)|help me design|^design',
  ],
  hints: [
    'design|maybe|new|could we|options|fun|creative|possibilities|suggestions|vision|someday',
  ],
  exampleSet: 'brainstorm',
};

export const COUNCIL: Route = {
  name: 'council',
  description: 'Asking several AI models and comparing their opinions',
  size: 'small',
  taskType: 'investigation',
  triggers: [
    'council|(?:second|third|another|outside) opinions?|multi (?:model|llm|ai)',
    `(?:other|another|several|multiple|different|a few|three|both|more than one|panel of|rival) (?:ais?|llms?|assistants?|(?:ai|language) models?)`,
    '(?:ask|consult|poll|past|by|would|what do|have|let|get) (?:gpt\\S*|chatgpt|gemini|codex|grok)',
    `${MODEL}${GAP} (?:debate|vote|argue|agree|disagree|weigh in|deliberate|opinions?|take on|think)`,
    `(?:ask|consult|poll)${GAP} models`,
  ],
  signals: [
    '(?:gpt\\S*|chatgpt|gemini|codex|claude|grok),? (?:and |or )?(?:gpt\\S*|chatgpt|gemini|codex|claude|grok)',
    '(?:other|another|several|multiple|different|more than one|one|panel of) models?',
    `${ORDER}(?:debate|convene|poll)`,
  ],
  hints: [
    'consensus|opinions?|perspectives|panel|cross check|vote|agree',
    'gpt\\S*|gemini|codex|llms',
  ],
  exampleSet: 'council',
};
