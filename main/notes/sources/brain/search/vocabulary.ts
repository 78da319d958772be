import { rootOf } from '../../../../search';

const words = (list: string): string[] => list.trim().split(/\s+/);

/** Words that say nothing of a subject. */
export const FILLER = new Set(
  words(`a about above actually after again against all almost already also although always am an
  and another any anybody anyone anything anyway are aren around as at away back be because been
  before being below between both but by can cannot could couldn d did didn do does doesn doing don
  done down during each either else enough etc even ever every everything few for from further had
  hadn has hasn have haven having he hello her here hey hi him his how however i if in instead into
  is isn it its itself just kindly let lets ll m many may maybe me might mine more most much must my
  myself neither never no nor not nothing now of off often ok okay on once one only onto or other our
  ours out over own per perhaps please quite rather re really s same shall she should shouldn since so
  some somebody someone something sometimes soon still such sure t than thank thanks that the their
  them then there these they this those though through to too under until up upon us ve very via was
  wasn we well were weren what whatever when whenever where whether which while who whom whose why
  will with within without won would wouldn yes yet you your
  的 了 是 在 和 我 你 我们 他们 这 那 这个 那个 吗 呢 吧 请 把 被 有 要 会 什么 怎么 如何 为什么 一下 帮`),
);

/** Words that turn up in requests on any subject, so that sharing one proves little. */
const COMMON = new Set(
  words(`able add added answer app ask bad best better big bit break bring bug build call case change
  check code come correct create current day decide describe detail different easy end error example
  explain fail feature few file find fine first fix follow found full function get give go goes going
  good got great handle happen help high idea implement important improve issue keep kind know large
  last later learn like line list little long look lot made make mean method minute month move name
  need new next note number old open part people place plan point possible problem project put question
  quick read ready real reason remember remind remove repo result return right run running
  say see seem set short show simple small start step stop stuff suggest summary take talk team tell
  thing think three time today tomorrow try turn two understand update use used using value want way
  week whole work world write wrong year yesterday`).map(rootOf),
);

/** Spellings that programmers use for one another. A brain's own synonyms add to these. */
const ALIKE = [
  'auth authentication',
  'db database',
  'config configuration',
  'env environment',
  'k8s kubernetes',
  'postgres postgresql',
  'js javascript',
  'ts typescript',
  'repo repository',
  'docs documentation',
  'deps dependencies',
  'perf performance',
  'prod production',
  'deploy deployment',
  'pr pull-request',
  'i18n internationalization',
  'a11y accessibility',
].map(words);

export function isCommon(word: string): boolean {
  return COMMON.has(rootOf(word));
}

export function usualSynonymsOf(word: string): string[] {
  return ALIKE.find((group) => group.includes(word))?.filter((other) => other !== word) ?? [];
}
