import type { Route } from './route';
import { ALTER, CODE_THING, CODEBASE, EDIT, GAP, ORDER, RESHAPE } from './vocabulary';

const SUBJECT = `(?:_symbol|_file|_exception|(?:the |this |our )?(?:\\w+ ){1,2}${CODE_THING})`;

export const MAP: Route = {
  name: 'map',
  description: 'Questions on the structure of this code',
  size: 'small',
  taskType: 'investigation',
  against: ['on github|open source|online', `^(?:${EDIT}|${RESHAPE})(?! (?:me|sense))(?!.*\\?)`],
  modes: [
    {
      name: 'search',
      description: 'Where something is done',
      call: { operation: 'find_code', takes: ['query'] },
      signals: [
        'where (?:is|are|do|does|did|in|we|the|can i find|would i find)|whereabouts|^where',
        `(?:which|what) (?:${CODE_THING}|part|code|folder) (?:of \\w+ \\w+ )?(?!calls?|uses?|imports?|depends?)\\w+`,
        `(?:find|locate|show me(?! the _symbol)|point me (?:to|at)|look for|looking for|list)${GAP} (?:code|logic|place|implementation|definition|${CODE_THING})`,
        `(?:search|grep|look through|somewhere in|anywhere in|code in)${GAP} (?:${CODEBASE}|here)|${ORDER}(?:locate|grep)`,
        '(?:do we|does (?:this|the) \\w+) (?:already )?have|is there (?:already )?(?:a|an|any) (?:existing )?(?:code|helper|function|util\\w*)',
      ],
      hints: [
        'defined|implemented|handled|lives?|located|responsible for|somewhere|^find|how do we',
      ],
      exampleSet: 'search',
    },
    {
      name: 'bootstrap',
      description: 'A survey of all of it',
      call: { operation: 'list_communities' },
      triggers: [
        `(?:map(?: of)?|index|survey|scan|chart|tour of|overview of|picture of|structure of|architecture of|layout of|around|graph for|onboard me to)(?: out)? (?:the|this|our|my)(?: whole| entire)? ${CODEBASE}`,
        `how (?:is )?(?:the|this|it|everything)(?: \\w+)? (?:is )?(?:structured|organi[sz]ed|laid out|put together|architected)`,
      ],
      signals: [
        'overview|big picture|lay of the land|bird\\S* eye|tour|high level|fits? together|code (?:graph|map)',
        '(?:main|major|key|top level) (?:components|modules|parts|pieces|packages|areas)|(?:overall|project|code) (?:architecture|structure)',
        `(?:explain|understand|describe|new to|familiar with|learn|walk me through) (?:the|this|our) (?:${CODEBASE}|architecture)`,
      ],
      hints: ['architecture|structure|inherited|new here|codebase|onboard me|oriented'],
      exampleSet: 'bootstrap',
    },
    {
      name: 'blast-radius',
      description: 'The effect of a change',
      call: { operation: 'get_impact', takes: ['symbol'] },
      triggers: [
        'blast radius|ripple|knock on|fallout|impact analysis',
        `(?:what|which|anything|who|how much)${GAP} (?:breaks?|affected|impacted|affect|(?:that|this|it) (?:hit|touch))`,
        `(?:impact|effects?|consequences?|risks?|implications?) (?:of|if|from)(?: i| we| a)? ${ALTER}`,
        `(?:safe|safely|risky|dangerous|ok)(?: is it| would it be)?(?: to)? ${ALTER}|without breaking`,
      ],
      signals: [
        `(?:if|before|when|suppose) (?:i|we) (?:were to )?${ALTER}`,
        `(?:will|would|could|does|might)${GAP} (?:break|affect)|what (?:would |will )?happens?${GAP}(?: \\S+){0,2} if`,
      ],
      hints: ['impact|affected|downstream|side effects|break|worry|scared|afraid|risk'],
      exampleSet: 'blast-radius',
    },
    {
      name: 'deps',
      description: 'Who uses it, and what it uses',
      call: { operation: 'analyze_relationships', takes: ['symbol', 'relation'] },
      triggers: [
        `(?:who|what|anything|anyone|(?:which|what) \\w+)(?: else| still| is| are)* (?:calls?|calling|uses|using|imports?|importing|invokes?|references|depends? on|rel(?:y|ies) on|consumes|extends|implements|inherits from)`,
        `(?:what|which)(?: \\w+)? (?:does|do)${GAP} (?:call|use|import|depend on|rely on|pull in|invoke)\\W*$`,
        'callers?(?= of| for|\\W*$)|callees|call (?:graph|chain|sites|tree|hierarchy)|dependents|dependency (?:chain|graph|tree)',
        `(?:usages?|uses|references|dependencies|consumers|subclasses) (?:of|to|for) ${SUBJECT}|(?:where${GAP}|^(?:is|are) ${SUBJECT}(?: still| ever)?) (?:called|used|imported|referenced|invoked)`,
      ],
      hints: ['dependencies|depends|usages|references|still used|upstream'],
      exampleSet: 'deps',
    },
    {
      name: 'info',
      description: 'All about one symbol',
      call: { operation: 'get_symbol_context', takes: ['symbol'] },
      triggers: [
        `(?:about|explain|describe|details (?:on|of|for)|info(?:rmation)? (?:on|for)|picture of|understand|summari[sz]e|walk me through|purpose of|rundown o[nf]|context (?:on|for)) (?:the )?${SUBJECT}`,
        `(?:what|how) (?:exactly )?(?:does|is) (?:the )?${SUBJECT}(?: ${CODE_THING})?(?: actually)?(?: do| work| for| return| take|\\W*$)`,
      ],
      signals: [
        `(?:what is|show me|give me) the (?:signature|definition|source|docstring) (?:of|for)`,
        '^what does \\w+ do|^\\W*_symbol\\W*$|_symbol.* what it (?:is|does)',
      ],
      hints: [
        '^(?:what|how|show|tell|who) .*_symbol',
        'tell me (?:\\w+ )?about|explain|describe|everything about',
      ],
      exampleSet: 'info',
    },
  ],
};
