/** Pieces of phrases that several routes share. */

export const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`;

/** Up to a few words between two parts of a phrase. */
export const GAP = '(?: \\S+){0,5}?';

/** Where an order can begin: the start, a new clause, or after "could you" and the like. */
export const ORDER =
  '(?:^|(?<=[.,;:!?] )|(?<=\\b(?:and|then|so|just|lets|you|need to|want to|have to|time to|like to|we should|we must|help me) ))';

export const QUESTION = `^${anyOf('what which who when where how why is are does do did can has have will would should')}(?! not)`;

export const EDIT = anyOf(`
  add fix flip change rename remove delete update bump set make put insert replace move drop write edit
  correct tweak adjust increase decrease raise lower reduce enable disable turn toggle hide swap sort
  format reformat extract inline wrap export import pin upgrade revert undo comment uncomment
  document capitali[sz]e align cent(?:er|re) trim strip append convert use switch create implement
  simplify tidy lint mark return log print handle guard validate cache stick reword rephrase shorten
  translate annotate deprecate expose allow limit default split merge refactor optimi[sz]e patch
`);

export const RESHAPE = anyOf(`
  migrate refactor rewrite restructure re\\W?architect overhaul consolidate port moderni[sz]e
  reorgani[sz]e rework redesign decouple unify standardi[sz]e containeri[sz]e dockeri[sz]e
  internationali[sz]e locali[sz]e integrate introduce modulari[sz]e shard revamp rebuild
`);

export const ALTER = anyOf(`
  chang(?:e|es|ed|ing) modif(?:y|ied|ying) remov(?:e|ed|ing) delet(?:e|ed|ing) renam(?:e|ed|ing)
  drop(?:ped|ping)? touch(?:ed|ing)? edit(?:ed|ing)? alter(?:ed|ing)? refactor(?:ed|ing)?
  mov(?:e|ed|ing) mak(?:e|ing) replac(?:e|ed|ing) updat(?:e|ed|ing) rip(?:ped|ping)? swap(?:ped|ping)?
`);

export const CODEBASE = anyOf(
  'codebase repo repository monorepo project code app application system',
);

export const OURS = `(?:(?:our|my|this) (?:\\w+ )?${anyOf(`
  codebase repo project code app stack backend frontend service services workload setup case needs
  architecture system api product
`)}|our (?:current|existing|own)|for us|we (?:use|have|run) (?:now|today)|currently use)`;

export const CODE_THING = anyOf(`
  function functions method methods class classes module modules package hook component helper
  handler interface struct type enum constant variable service middleware controller file decorator
`);

/** Well-known technology. A question that names some, and nothing of the user's, looks outward. */
export const TECHNOLOGY = anyOf(`
  python java javascript typescript rust golang kotlin swift ruby php node nodejs deno bun react vue
  svelte angular next\\.?js django flask fastapi rails spring express laravel postgres postgresql
  mysql sqlite mongo mongodb redis kafka rabbitmq elasticsearch docker kubernetes k8s terraform aws
  gcp azure s3 lambda nginx linux ubuntu windows macos ios android chrome firefox safari git npm
  pnpm yarn pip cargo webpack vite eslint jest pytest graphql grpc http https tcp udp tls dns oauth2?
  jwt css html json yaml sql regex bash unicode utf\\W?8 wasm tailwind prisma pandas numpy pytorch
  stripe swiftui zod lodash axios electron playwright rfc posix
`);

export const MODEL = anyOf(`
  models? llms? ais? assistants? gpt\\S* chatgpt gemini codex claude grok llama mistral deepseek
`);

export const PAGE = anyOf(`
  page pages site website homepage webpage dashboard ui screen frontend preview storybook modal
  _url _localhost
`);
