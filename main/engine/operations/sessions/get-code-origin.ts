import {
  ANSWER_CHARACTERS,
  answerText,
  innermostAt,
  repositoryPath,
  requireSymbol,
  runQuery,
  symbolInput,
  type CodeSymbol,
  type GraphAnswer,
  type Query,
} from '../../../code';
import { lineOrigins, type EpisodeHeader } from '../../../history';
import { fitting } from '../../../platform/budget';
import { isoTime } from '../../../platform/clock';
import { CairnError } from '../../../platform/errors';
import { inSlices } from '../../../platform/slices';
import { clipped, counted, oneLine, withMore } from '../../../platform/wording';
import { defineSessionOperation } from './subject';

interface Request {
  session_id: string;
  turn: number;
  /** When it saved the code. */
  timestamp: string;
  /** Those that still read as it wrote them. */
  lines: number[];
}

export interface CodeOrigin extends GraphAnswer {
  symbol?: CodeSymbol;
  file_path: string;
  line?: number;
  /** Those whose lines still stand first, and then the latest first. */
  results: (Request & { agent: string; prompt: string; answer: string })[];
  requests_total: number;
  /** The latest commit that changed the symbol. */
  last_commit?: Pick<EpisodeHeader, 'commit' | 'author' | 'timestamp' | 'message'>;
}

const FILE_AND_LINE = /^(.+?):(\d+)(?::\d+)?$/;
const MOST_RESULTS = 20;
const TEXT_LENGTH = 1000;

export const getCodeOrigin = defineSessionOperation({
  name: 'get_code_origin',
  description:
    'Use to learn why code is there: the requests for which agents wrote a symbol, or one line ' +
    'given as path:line.',
  effect: 'reads',
  quotes: ['session', 'history'],
  input: symbolInput,
  run: (input, services, caller): Promise<CodeOrigin> =>
    runQuery(input, services, caller, async (query) => {
      const { history, sessionLog } = services;
      const { repoId } = query.checkout;
      await history.caughtUpBriefly(query.checkout);
      const { symbol, path, text, line, lines } = await placeOf(query, input);
      const store = history.records.writes;
      const origins = await inSlices(
        lineOrigins(store, { repoId, path, text }, lines),
        query.signal,
      );
      const episodes = symbol ? history.changesOf({ repoId, symbolIds: [symbol.id] }) : [];

      const requests = new Map<string, Request>();
      const requestOf = (session_id: string, turn: number, timestamp: string): Request => {
        const key = `${turn} ${session_id}`;
        const request = requests.get(key) ?? { session_id, turn, timestamp, lines: [] };
        requests.set(key, request);
        return request;
      };
      for (const [number, { session_id, turn, time }] of origins)
        requestOf(session_id ?? '', turn ?? 0, isoTime(time)).lines.push(number);
      for (const { session_id, turn, timestamp } of line ? [] : episodes.toReversed())
        if (session_id && turn) requestOf(session_id, turn, timestamp);

      const stands = ({ lines }: Request): number => Math.sign(lines.length);
      const results = [...requests.values()]
        .sort((a, b) => stands(b) - stands(a) || b.timestamp.localeCompare(a.timestamp))
        .flatMap((request) => {
          const agent = sessionLog.get(request.session_id)?.agent;
          const [turn] = sessionLog.turns(request.session_id, request.turn, request.turn);
          if (!agent || !turn) return [];
          const [prompt, answer] = [
            clipped(turn.prompt, TEXT_LENGTH),
            clipped(turn.answer, TEXT_LENGTH),
          ];
          return { ...request, agent, prompt, answer };
        });
      const last = episodes.findLast(({ kind }) => kind === 'commit');
      return {
        symbol,
        file_path: path,
        line,
        results: results.slice(0, MOST_RESULTS),
        requests_total: results.length,
        last_commit: last && {
          commit: last.commit,
          author: last.author,
          timestamp: last.timestamp,
          message: last.message,
        },
      };
    }),
  toText(origin) {
    const { symbol, file_path, line, results, requests_total: total, last_commit: last } = origin;
    const subject = line ? `${file_path}:${line}` : symbol?.id;
    const entries = results.map(({ session_id, agent, turn, timestamp, lines, prompt, answer }) => {
      const share =
        lines.length > 0 ? `wrote ${counted(lines.length, 'line')} of it` : 'changed it';
      return [
        `${timestamp.slice(0, 16)}Z ${agent} ${line ? 'wrote it' : share} in turn ${turn} of session ${session_id}`,
        `  Asked: ${clipped(oneLine(prompt), 400) || 'no prompt is known'}`,
        ...(answer ? [`  Answer: ${clipped(oneLine(answer), 200)}`] : []),
      ].join('\n');
    });
    const commit =
      last && `${last.commit?.slice(0, 8)} ${last.author}: ${last.message?.split('\n')[0]}`;
    return answerText(origin, [
      total > 0
        ? `${subject} came from ${counted(total, 'request')}:`
        : `No recorded session wrote ${subject}.`,
      ...withMore(fitting(entries, ANSWER_CHARACTERS), total),
      ...(commit ? [`Last commit of ${symbol?.id}: ${commit}`] : []),
    ]);
  },
});

async function placeOf(query: Query, input: { symbol: string; file_path?: string }) {
  const [, file, number] = FILE_AND_LINE.exec(input.symbol) ?? [];
  if (file === undefined) {
    const { symbol } = query.read((graph) => requireSymbol(graph, input.symbol, input.file_path));
    const text = await query.source(symbol.file_path);
    // A brace or a blank line matches too many others to say whose it is.
    const lines = text
      .split('\n')
      .flatMap((each, index) => (/[\p{L}\p{N}]/u.test(each) ? index + 1 : []))
      .filter((each) => symbol.start_line <= each && each <= symbol.end_line);
    return { symbol, path: symbol.file_path, text, lines };
  }
  const [path, line] = [repositoryPath(query.checkout.root, file), Number(number)];
  const text = await query.source(path);
  const count = text.replace(/\n$/, '').split('\n').length;
  if (line < 1 || line > count) {
    const message = `${path} has ${counted(count, 'line')}, and no line ${line}.`;
    throw new CairnError('invalid_params', message, 'Lines count from 1.', { field: 'symbol' });
  }
  const symbol = query.read((graph) => {
    const found = graph.fileAt(path);
    return found && innermostAt(graph, found, line)?.symbol;
  });
  return { symbol, path, text, line, lines: [line] };
}
