import type { Route } from './route';
import { anyOf, EDIT, GAP, ORDER, OURS, QUESTION, TECHNOLOGY } from './vocabulary';

const COMPARISON =
  '(?:compar(?:e|es|ed|ing|ison)|vs|versus|evaluate|weigh(?: up)?|stacks? up|better (?:than|choice|fit|for|option)|(?:is|are|be|fit|suit)(?: \\S+){0,3} better|trade ?offs?|pros and cons|alternatives? to|diff\\w+ between|choose between|(?:faster|slower|cheaper|safer|easier) than)';
const OTHERS = anyOf('people others teams companies projects folks everyone anyone industry apps');

export const RESEARCH: Route = {
  name: 'research',
  aliases: ['researcher'],
  description: 'Factual and comparative questions, prior art and examples from outside',
  size: 'small',
  taskType: 'investigation',
  signals: [`${ORDER}research|(?:some|do|deep|thorough|extensive) research`],
  hints: [`${QUESTION} .*${TECHNOLOGY}`],
  against: [`^${EDIT}`],
  modes: [
    {
      name: 'standard',
      description: 'A comparison, or how others do it',
      triggers: [
        `prior art|best practices?|how (?:do|does|did|have|are) (?:other |most |big |large |the )?${OTHERS}|how (?:other \\w+|others|people)`,
      ],
      signals: [
        COMPARISON,
        `${ORDER}(?:research|reason (?:through|about)|look into|read up|find out (?:how|what|about)|learn about|study)`,
        `(?:other|open source|existing|popular|similar) (?:${OTHERS}|libraries|tools|solutions|implementations)|has anyone`,
        'examples? of|on github|github (?:repos|projects)|(?:are|do) people|out there|in the wild|online|on the web|literature|papers?|blog posts?',
        '(?:best|good|recommended|usual|standard|common|idiomatic|right) (?:\\w+ ){0,2}(?:ways?|approach\\w*|librar\\w+|tools?|patterns?|frameworks?|options?)',
        `(?:what|which) (?:\\w+ )?(?:libraries|library|tools|frameworks|options|approaches)|recommend\\w*`,
        `how (?:do i|to|do you|can i|should i) .*${TECHNOLOGY}|how (?:do i|to) use`,
      ],
      hints: [
        `^(?:look up|get|check|read)${GAP} (?:docs|documentation)`,
        `^how (?:does|do) ${TECHNOLOGY} (?:do|handle|implement|deal|solve|approach)`,
      ],
      exampleSet: 'standard',
    },
    {
      name: 'quick',
      description: 'One fact',
      signals: [
        'quick (?:question|lookup|one|check|fact|research)|quickly|stands? for|short for|end of life|eol',
        `(?:latest|current|newest|stable|minimum|which|what) (?:\\w+ )?(?:version|release)|licen[cs]e|syntax (?:for|of)`,
        `^(?:does|do|is|can) ${TECHNOLOGY}|^(?:does|can) \\S+(?: \\S+)? (?:support|allow|have|run on)`,
        '^(?:when (?:was|did|is|does)|who (?:made|wrote|created|invented|maintains|owns)|how (?:many|much|big|long))',
        `^what does${GAP} mean|^what is (?:a|an|${TECHNOLOGY}) |^(?:what is the )?(?:default|max|maximum|limit)`,
      ],
      hints: [
        '^(?:what|which|is|does|can|when|who)(?! not| there| .*\\b(?:_symbol|my|you|i)\\b)(?: \\S+){1,8}$',
      ],
      against: [`${OURS}|we|our|here`, COMPARISON],
      exampleSet: 'quick',
    },
    {
      name: 'deep',
      description: 'A broad survey, or a comparison that bears on the codebase',
      triggers: [
        `${COMPARISON}.* (?:${OURS}|our|we|us)|(?:${OURS}|should we|(?<!why is )we) .*${COMPARISON}`,
        'deep (?:dive|research|investigation|analysis)|landscape|state of the art|literature review|research everything',
        '(?:comprehensive|thorough|exhaustive|extensive|in depth|detailed|full|broad|complete|rigorous)(?: \\S+){0,3} (?:research|survey|comparison|analysis|investigation|review of|study|evaluation|report on)',
      ],
      signals: [
        `should (?:we|i) (?:use|switch|move|migrate|adopt|pick|choose|go with|stay|replace)|worth (?:switching|moving|migrating|adopting)`,
        'comprehensive(?:ly)?|thorough(?:ly)?|exhaustive(?:ly)?|in depth|deeply|(?:all|every) (?:the )?(?:\\w+ )?(?:options?|approaches)',
      ],
      against: ['_symbol|^quick'],
      exampleSet: 'deep',
    },
  ],
};
