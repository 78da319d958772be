import { closeSync, fstatSync, openSync, readSync, statSync, writeSync } from 'node:fs';
import {
  AGENTS,
  HOOK_EVENTS,
  objectOf,
  readPayload,
  type HookEvent,
  type Payload,
} from '../agents/lite';
import { locateHome } from '../platform/home';
import { answeringEngine } from '../server/client/answering';

/** From the start of the process. A little is kept back for its exit. */
const DEADLINE_MS = Number(process.env.CAIRN_HOOK_TIMEOUT_MS) || 280;
/** The end of a transcript, small enough for one request when it is escaped. */
const TRANSCRIPT_BYTES = 1_500_000;

/** `cairn hook AGENT EVENT`. Whatever happens, it exits with 0, in time, and starts no engine. */
export async function runHook(agent = '', event = ''): Promise<never> {
  setTimeout(() => process.exit(0), DEADLINE_MS - performance.now());
  process.on('uncaughtException', () => process.exit(0));
  const known = HOOK_EVENTS.find((each) => each === event);
  const reply = known && (await replyTo(agent, known).catch(() => undefined));
  if (reply) writeSync(1, `${JSON.stringify(reply)}\n`);
  process.exit(0);
}

async function replyTo(label: string, event: HookEvent): Promise<object | undefined> {
  const payload = await readInput();
  const agent =
    AGENTS.find((each) => each.recognises?.(payload)) ?? AGENTS.find(({ id }) => id === label);
  if (!agent || Object.keys(payload).length === 0) return undefined;
  const { cwd = process.cwd(), agent_id, transcript_path, ...facts } = readPayload(payload);
  if (event.endsWith('-edit') && facts.edits.length === 0) return undefined;

  const engine = await answeringEngine(locateHome(), cwd);
  const shape = agent.replies[event];
  const answer = await engine?.invoke('run_hook', {
    ...facts,
    event,
    agent: agent.id,
    named_agent: process.env.CAIRN_AGENT_ID || agent_id,
    can_reply: shape?.('', payload) !== undefined,
    start_repeats: agent.startRepeats,
    transcript: event === 'end' ? endOf(transcript_path) : undefined,
  });
  return answer?.text ? shape?.(answer.text, payload) : undefined;
}

async function readInput(): Promise<Payload> {
  const chunks: Buffer[] = [];
  for await (const chunk of process.stdin) chunks.push(chunk as Buffer);
  return objectOf(new TextDecoder().decode(Buffer.concat(chunks)));
}

/** It is read here, as the agent's user, because the engine reads nothing outside its folders. */
function endOf(path: string | undefined): string | undefined {
  if (!path || !statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
  const file = openSync(path, 'r');
  const { size } = fstatSync(file);
  const bytes = Buffer.alloc(Math.min(size, TRANSCRIPT_BYTES));
  readSync(file, bytes, 0, bytes.length, size - bytes.length);
  closeSync(file);
  return new TextDecoder().decode(
    size > bytes.length ? bytes.subarray(bytes.indexOf('\n') + 1) : bytes,
  );
}
