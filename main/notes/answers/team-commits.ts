import type { Clock } from '../../platform/clock';
import { recordsOf, runGit } from '../../platform/git/run-git';
import { clipped, oneLine } from '../../platform/wording';
import { shareIn, stemPrefixOf, termsOf } from '../../search';
import { mentionsIn } from '../anchors/mentions';

export interface CommitMatch {
  rung: 3;
  /** The repository's folder, from the project's root. */
  repo: string;
  commit: string;
  date: string;
  subject: string;
  body: string;
  /** The entries that its trailers name. */
  memory_refs: string[];
  /** Set if the commit adds or removes this symbol. */
  symbol?: string;
  score: number;
}

interface Search {
  query: string;
  trailer: string;
  clock: Clock;
}

const LEAST_SHARE = 0.5;
const SYMBOL_SCORE = 0.7;
const MAX_TERMS = 24;
const MAX_SYMBOLS = 2;
/** Looking for a symbol reads every diff, which takes minutes in a long history. */
const TIME_LIMIT_MS = 8000;

/** Searches one repository's messages and trailers, and its diffs for the symbols that are named. */
export async function matchCommits(
  root: string,
  repo: string,
  { query, trailer, clock }: Search,
): Promise<{ matches: CommitMatch[]; isWhole: boolean }> {
  const terms = termsOf(query).slice(0, MAX_TERMS);
  const greps = [
    '-i',
    '--fixed-strings',
    ...terms.map(({ text }) => `--grep=${stemPrefixOf(text)}`),
  ];
  const named = /^\w{3,}$/.test(query) ? [query] : symbolsIn(query).slice(0, MAX_SYMBOLS);
  const stop = new AbortController();
  const cancel = clock.after(TIME_LIMIT_MS, () => stop.abort());

  const log = async (options: string[], symbol?: string): Promise<CommitMatch[]> => {
    const args = ['log', '-z', '--format=%H%n%as%n%B', ...options, 'HEAD', '--'] as const;
    // A repository without commits has no HEAD, and nothing to find.
    const output = await runGit(root, args, stop.signal).catch(() => '');
    return recordsOf(output).map((record) => {
      const [commit = '', date = '', subject = '', ...rest] = record.split('\n');
      const isTrailer = (line: string): boolean => line.startsWith(`${trailer}: `);
      const memory_refs = rest.filter(isTrailer).map((line) => line.slice(trailer.length + 2));
      const body = clipped(oneLine(rest.join('\n')), 400);
      const share = shareIn([subject, ...rest].join('\n'), terms);
      const score = Number(Math.max(share, symbol ? SYMBOL_SCORE : 0).toFixed(2));
      return { rung: 3, repo, commit, date, subject, body, memory_refs, symbol, score };
    });
  };
  // Commits with every word are asked for apart, as recent ones with just one would crowd them out.
  const byMessage =
    terms.length > 0
      ? [
          ['-20', '--all-match', ...greps],
          ['-300', ...greps],
        ]
      : [];
  const lists = await Promise.all([
    ...byMessage.map((options) => log(options)),
    ...named.map((symbol) => log(['-5', `-S${symbol}`], symbol)),
  ]).finally(cancel);
  const enough = lists.flat().filter(({ score }) => score >= LEAST_SHARE);
  const matches = [...new Map(enough.map((match) => [match.commit, match])).values()];
  return { matches, isWhole: !stop.signal.aborted };
}

/** What is written as code is: in backticks, or with an underscore, a dot or a capital inside. */
function symbolsIn(query: string): string[] {
  const words = query.match(/[A-Za-z_$][\w$]*(?:\.[A-Za-z_$][\w$]+)*/g) ?? [];
  const shaped = words.filter((word) => /\w[_.]\w|[a-z][A-Z]/.test(word));
  return [...new Set([...mentionsIn(query), ...shaped])];
}
