import { stemOf } from './stems';

/** Spellings that programmers use for one another. A brain's own synonyms add to these. */
const SPELLINGS = groupsOf(`
  auth authentication
  db database
  config configuration
  env environment
  k8s kubernetes
  postgres postgresql
  js javascript
  ts typescript
  repo repository
  docs documentation
  deps dependencies
  perf performance
  prod production
  deploy deployment
  pr pull-request
  i18n internationalization
  a11y accessibility
`);

/**
 * Words that developers use for much the same thing, so that two texts can meet without a model.
 * A word belongs to one group. Hyphens join the words of a phrase.
 */
const RELATED = groupsOf(`
  check verify confirm validate validation ensure inspect sanitize sanitise guard
  run execute apply rerun invoke
  clear flush invalidate purge wipe evict bust reset clean cleanup teardown
  delete remove removal drop erase destroy destructive discard
  edit change modify touch alter revise
  store save persist keep kept retain retention storage
  fetch retrieve download
  send sent deliver dispatch emit
  start launch boot startup
  stop kill terminate shutdown
  restart reboot reload relaunch
  wait await poll
  sleep delay pause backoff
  regenerate rebuild rebuilt recompile codegen generate generation
  upgrade bump
  revert rollback roll-back undo
  split chunk batch
  redact mask anonymise anonymize scrub
  search grep lookup locate
  prevent block forbid prohibit disallow
  approve approval confirmation consent permission sign-off
  expire expiry expiration ttl lifetime
  timeout deadline time-out
  throttle rate-limit quota 429
  limit maximum max cap
  duplicate deduplicate twice double repeat idempotent
  parallel concurrent concurrency simultaneous
  async asynchronous promise
  slow sluggish latency lag performance bottleneck optimise optimize
  profile profiler measure benchmark
  error exception failure
  crash panic segfault
  hang freeze frozen stuck deadlock
  flaky intermittent nondeterministic
  stale outdated obsolete
  null undefined nil absent missing
  vanish disappear lost lose
  large big huge bulk
  brief short concise terse
  answer reply response respond
  prefer preference favour favor
  database db postgres postgresql mysql sqlite sql
  migration migrate schema
  backup back-up snapshot dump
  transaction atomic
  record row
  column field
  cache memoize cdn
  queue broker
  job task worker
  cron schedule scheduler nightly
  test spec suite pytest jest vitest
  e2e end-to-end playwright cypress selenium
  mock stub fake
  fixture factory seed
  lint linter eslint ruff
  ci pipeline
  deploy deployment release ship rollout
  production prod
  container docker image dockerfile
  dependency package library dep npm pnpm yarn pip
  pin lock lockfile
  config configuration configure setting
  env environment
  variable var
  flag toggle
  shell bash zsh
  folder directory
  function method
  parameter argument param arg signature
  caller usage call-site
  listener subscriber subscription unsubscribe
  pr pull-request merge-request
  doc documentation readme
  changelog release-notes
  log logging logger print
  monitoring observability telemetry metrics sentry datadog
  alert alarm pager on-call
  outage incident downtime disaster
  api endpoint route
  http network
  payload body
  pagination paginate paging cursor
  auth authentication login sign-in log-in sso oauth saml
  token jwt
  logout log-out sign-out
  secret credential password api-key sensitive
  encrypt encryption tls ssl
  virus malware antivirus
  user customer
  admin administrator staff
  tenant tenancy organisation organization
  email mail e-mail smtp
  sms text-message
  notification notify reminder
  attachment upload
  picture photo avatar thumbnail
  spreadsheet csv excel
  encoding charset utf unicode
  translation locale localisation localization i18n
  accessibility accessible a11y screen-reader
  ui frontend
  css style stylesheet tailwind
  mobile phone ios iphone android
  offline disconnected
  clock date timestamp timer datetime
  timezone time-zone utc
  money price currency cents amount
  float floating decimal
  invoice bill billing
  payment charge pay
  cart basket
  booking reservation appointment
  random randomness rng
  memory ram oom heap`);

const GROUP_BY_STEM = new Map(
  RELATED.flatMap((group) => group.map((word) => [stemOf(word), group] as const)),
);

export function usualSynonymsOf(word: string): string[] {
  return SPELLINGS.find((group) => group.includes(word))?.filter((other) => other !== word) ?? [];
}

/** The other words of a word's group. */
export function relatedTo(word: string): string[] {
  const stem = stemOf(word);
  return GROUP_BY_STEM.get(stem)?.filter((other) => stemOf(other) !== stem) ?? [];
}

/** Equal for the stems of all words of one group. */
export function conceptOf(stem: string): string {
  return GROUP_BY_STEM.get(stem)?.[0] ?? stem;
}

function groupsOf(lines: string): string[][] {
  return lines
    .trim()
    .split('\n')
    .map((line) => line.trim().split(' '));
}
