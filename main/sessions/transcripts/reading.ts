import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { loadSqlite } from '../../../native/sqlite';
import { messageOf } from '../../platform/errors';
import { isObject, objectIn, parseObject, type JsonObject } from '../../platform/json';
import { TimeSlicer } from '../../platform/slices';
import { decodeText, hasBom } from '../../platform/text';
import { counted } from '../../platform/wording';
import { Conversation, type ReadTurn, type Source } from './conversation';
import { readRecord } from './formats';
import { turnsOf } from './messages';

export interface Reading {
  signal: AbortSignal;
  /** Is given the turns in order, some at a time. With `false` the rest of that session is left. */
  take(turns: ReadTurn[]): boolean | void;
  /** Where to begin: at a turn that an earlier reading gave. */
  from?: ReadTurn;
  /** Is told of each further piece that has been read, in bytes. */
  progress?(bytes: number): void;
}

export const CUT_OFF = 'It is cut off in its last line.';

const MEBIBYTE = 2 ** 20;
/** Only an image or a tool's output is longer. */
const LONGEST_LINE = 16 * MEBIBYTE;
const LONGEST_WHOLE = 64 * MEBIBYTE;
const TURNS_AT_A_TIME = 50;

/** Reads a transcript as far as it can be read, and gives what was wrong with it. */
export async function readTranscript(path: string, reading: Reading): Promise<string | undefined> {
  try {
    const stats = await stat(path);
    if (!stats.isFile()) return 'It is not a file.';
    if (path.endsWith('.db')) return await readDatabase(path, reading);
    const { sessionId, folder, branch } = reading.from ?? {
      sessionId: basename(path).replace(/\.\w+$/, ''),
    };
    const conversation = new Conversation({ sessionId, folder, branch }, stats.mtimeMs);
    const { known, problem } = await readLines(path, conversation, reading);
    if (known > 0 || stats.size === 0 || reading.from) return problem;
    if (stats.size <= LONGEST_WHOLE && (await readWhole(path, conversation, reading))) return;
    return 'It is in no format that Cairn knows, or is cut off before its first message.';
  } catch (error) {
    reading.signal.throwIfAborted();
    // A failure to store it is no fault of the transcript's.
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    return `It cannot be read: ${messageOf(error)}.`;
  }
}

async function readLines(path: string, conversation: Conversation, reading: Reading) {
  const counts = { known: 0, damaged: 0, long: 0 };
  let isCutOff = false;
  const slicer = new TimeSlicer(reading.signal);
  let isFirst = true;
  for await (const { line, offset, isEnded } of linesOf(path, reading)) {
    const text = line?.toString().trim();
    const record = text && parseObject(text);
    if (record) counts.known += Number(takeRecord(record, offset, conversation));
    else if (text === undefined) counts.long++;
    else if (text && isEnded) counts.damaged++;
    else isCutOff = text !== '';
    if (conversation.isSubagent) return counts as { known: number; problem?: string };
    // The first turn shows whether the rest is wanted.
    if (conversation.done.length >= (isFirst && !reading.from ? 1 : TURNS_AT_A_TIME)) {
      isFirst = false;
      if (reading.take(conversation.done.splice(0)) === false) return { known: 1 };
    }
    if (slicer.isDue) await slicer.pause();
  }
  handOver(conversation, reading);
  const problems = [
    isCutOff && CUT_OFF,
    counts.damaged > 0 && `${counted(counts.damaged, 'line')} could not be read.`,
    counts.long > 0 && `${counted(counts.long, 'line')} of over 16 MB had to be left out.`,
  ];
  return { known: counts.known, problem: problems.filter(Boolean).join(' ') || undefined };
}

/** A line that is too long is undefined, and is never held whole. */
async function* linesOf(path: string, reading: Reading) {
  let offset = reading.from?.offset ?? 0;
  let [pieces, length] = [[] as Buffer[], 0];
  const ended = (isEnded: boolean) => {
    const line = length > LONGEST_LINE ? undefined : Buffer.concat(pieces);
    const found = { line, offset, isEnded };
    [pieces, offset, length] = [[], offset + length, 0];
    return found;
  };
  const stream = createReadStream(path, { start: offset, highWaterMark: MEBIBYTE / 4 });
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    for (let from = 0; from < chunk.length;) {
      const end = chunk.indexOf(10, from) + 1;
      const piece = chunk.subarray(from, end || undefined);
      length += piece.length;
      if (length <= LONGEST_LINE) pieces.push(piece);
      if (end) yield ended(true);
      from += piece.length;
    }
    reading.signal.throwIfAborted();
    reading.progress?.(chunk.length);
  }
  yield ended(false);
}

/** One JSON object over many lines, UTF-16, or text with a label before each speaker's words. */
async function readWhole(path: string, conversation: Conversation, reading: Reading) {
  const bytes = await readFile(path);
  const text = decodeText(bytes);
  const lines = hasBom(bytes) ? text.split('\n') : [];
  const whole = parseObject(text);
  let records: JsonObject[] = whole ? [whole] : lines.map(parseObject).filter(isObject);
  if (records.length === 0 && !/^\s*[{[]/.test(text)) {
    const roles = { user: 'user', agent: 'assistant' };
    const turns = turnsOf(text.slice(0, LONGEST_LINE));
    records = turns.map(({ speaker, text }) => ({
      role: speaker && roles[speaker],
      content: text,
    }));
  }
  const known = records.filter((record) => takeRecord(record, undefined, conversation));
  handOver(conversation, reading);
  return known.length > 0;
}

/** OpenCode keeps all its sessions in one. */
async function readDatabase(path: string, reading: Reading): Promise<string | undefined> {
  const [Sqlite, slicer] = [loadSqlite(), new TimeSlicer(reading.signal)];
  let database: InstanceType<typeof Sqlite> | undefined;
  let queries;
  try {
    database = new Sqlite(path, { readonly: true, fileMustExist: true });
    queries = {
      sessions: database.prepare<[], Source>(`SELECT id AS sessionId, directory AS folder
        FROM "session" WHERE parent_id IS NULL ORDER BY time_created`),
      messages: database.prepare<[string], [string, number, string]>(
        'SELECT id, time_created, data FROM "message" WHERE session_id = ? ORDER BY 2, 1',
      ),
      parts: database.prepare<[string], string>(`SELECT data FROM "part"
        WHERE message_id = ? AND length(data) < ${LONGEST_LINE} ORDER BY id`),
    };
    for (const source of queries.sessions.all()) {
      const conversation = new Conversation({ ...source, format: 'opencode' }, 0);
      for (const [id, timestamp, info] of queries.messages.raw().all(source.sessionId)) {
        const parts = queries.parts.pluck().all(id).map(parseObject);
        takeRecord({ timestamp, info: parseObject(info), parts }, undefined, conversation);
        if (slicer.isDue) await slicer.pause();
      }
      handOver(conversation, reading);
    }
    return undefined;
  } catch (error) {
    reading.signal.throwIfAborted();
    return `It cannot be read${queries ? ' to its end' : ''}: ${messageOf(error)}.`;
  } finally {
    database?.close();
  }
}

function takeRecord(
  record: JsonObject,
  offset: number | undefined,
  conversation: Conversation,
): boolean {
  conversation.reach(offset, record.timestamp);
  const isKnown = readRecord(record, conversation);
  const held = Array.isArray(record.messages) ? record.messages.map(objectIn) : [];
  const inner = held.filter((each) => {
    conversation.reach(undefined, each.timestamp);
    return readRecord(each, conversation);
  });
  return isKnown || inner.length > 0;
}

function handOver(conversation: Conversation, reading: Reading): void {
  conversation.finish();
  if (conversation.done.length > 0) reading.take(conversation.done.splice(0));
}
