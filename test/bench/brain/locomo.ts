import { readFileSync } from 'node:fs';
import type { Engine } from '../../../main/engine/engine';
import { groupBy, sumOf, Tally } from '../../../main/platform/collections';
import { announce, type Table } from '../report';
import { embedAll, withEngine } from './engine';

type Cited = { text: string; turns: string[] };

const TOP = 5;
const [K1, B] = [1.2, 0.75];

/**
 * Remembers the facts that LoCoMo draws from each conversation, in their order, and asks its
 * questions. Evidence recall is the share of a question's cited turns that the first five cite.
 */
export async function locomo(path: string | undefined, half: 'first' | 'last'): Promise<Table[]> {
  if (!path) return [{ title: 'LoCoMo', rows: [['Skipped'], ['Give --locomo locomo10.json']] }];
  const all = JSON.parse(readFileSync(path, 'utf8'));
  const conversations = (half === 'first' ? all.slice(0, 5) : all.slice(5)).map(readConversation);
  const baseline = mean(
    conversations.flatMap(({ facts, questions }) => {
      const search = bm25(facts);
      return questions.map((question) => evidenceRecall(question, search(question.text)));
    }),
  );
  const rows = [
    ['Search', 'Evidence recall at 5', 'Times BM25', 'Facts flagged as outdated'],
    ['Plain BM25', baseline.toFixed(3), '1.00', ''],
  ];
  for (const useModel of [true, false]) {
    announce(`Asking LoCoMo, ${useModel ? 'with' : 'without'} the model`);
    const runs = [];
    for (const each of conversations)
      runs.push(await withEngine(useModel, (engine) => ask(engine, each)));
    const recall = mean(runs.flatMap(({ recalls }) => recalls));
    const flagged = `${sumOf(runs, (run) => run.flagged)} of ${sumOf(runs, (run) => run.facts)}`;
    const name = `Cairn, ${useModel ? 'with' : 'without'} the model`;
    rows.push([name, recall.toFixed(3), (recall / baseline).toFixed(2), flagged]);
  }
  return [{ title: `LoCoMo's ${half} five conversations`, rows }];
}

function readConversation({ observation, qa }) {
  const cited = (text: string, turns: unknown): Cited => ({
    text,
    turns: String(turns).match(/D\d+:\d+/g) ?? [],
  });
  const facts = Object.values(observation).flatMap((session) => Object.values(session).flat());
  return {
    facts: facts.map(([text, turns]) => cited(text, turns)),
    questions: qa
      .map(({ question, evidence }) => cited(question, evidence))
      .filter(({ turns }) => turns.length > 0),
  };
}

async function ask(engine: Engine, { facts, questions }: Record<'facts' | 'questions', Cited[]>) {
  const stored = [];
  for (const fact of facts)
    stored.push({ fact, ...(await engine.invoke('remember', { text: fact.text })) });
  await embedAll(engine);
  const byId = groupBy(stored, ({ id }) => id);
  const flagged = new Set<string>();
  const recall = async (query: string) => {
    const { results } = await engine.invoke('recall', { query });
    for (const { id, outdated_by } of results) if (outdated_by) flagged.add(id);
    return results.slice(0, TOP).flatMap(({ id }) => byId.get(id).map(({ fact }) => fact));
  };
  const recalls = [];
  for (const question of questions)
    recalls.push(evidenceRecall(question, await recall(question.text)));
  for (const { text } of facts) await recall(text);
  return { recalls, flagged: flagged.size, facts: facts.length };
}

function evidenceRecall({ turns }: Cited, found: Cited[]) {
  return (
    turns.filter((turn) => found.some((fact) => fact.turns.includes(turn))).length / turns.length
  );
}

/** Over words in lower case, with no stems and no stop words. */
function bm25(facts: Cited[]) {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/\w+/g) ?? [];
  const texts = facts.map((fact) => ({ fact, words: wordsOf(fact.text) }));
  const holders = new Tally<string>();
  for (const { words } of texts) for (const word of new Set(words)) holders.add(word);
  const usual = mean(texts.map(({ words }) => words.length));
  const weight = (word: string, words: string[]) => {
    const count = words.filter((each) => each === word).length;
    const rarity = Math.log(1 + (texts.length - holders.of(word) + 0.5) / (holders.of(word) + 0.5));
    return (rarity * count * (K1 + 1)) / (count + K1 * (1 - B + (B * words.length) / usual));
  };
  return (query: string) =>
    texts
      .map(({ fact, words }) => ({
        fact,
        score: sumOf(new Set(wordsOf(query)), (word) => weight(word, words)),
      }))
      .sort((a, b) => b.score - a.score)
      .slice(0, TOP)
      .map(({ fact }) => fact);
}

function mean(values: number[]) {
  return sumOf(values, (value) => value) / values.length;
}
