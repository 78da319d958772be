import { createHash } from 'node:crypto';
import { closeSync, fstatSync, openSync, readSync, statSync, writeSync } from 'node:fs';
import { resolve } from 'node:path';
import {
  AGENTS,
  HOOK_EVENTS,
  objectOf,
  PROBE_FIELD,
  readPayload,
  type AgentDescription,
  type HookEvent,
  type Payload,
} from '../agents/lite';
import { locateHome } from '../platform/home';
import { answeringEngine } from '../server/client/answering';
import { HookNote } from './hook-notes';

/** From the start of the process. A little is kept back for its exit. */
const DEADLINE_MS = Number(process.env.CAIRN_HOOK_TIMEOUT_MS) || 280;
/** The end of a transcript, in which its latest summary is looked for. */
const TRANSCRIPT_BYTES = 1_500_000;

/** `cairn hook AGENT EVENT`. Whatever happens, it exits with 0, in time, and starts no engine. */
export async function runHook(agent = '', event = ''): Promise<never> {
  setTimeout(() => process.exit(0), DEADLINE_MS - process.uptime() * 1000);
  process.on('uncaughtException', () => process.exit(0));
  const known = HOOK_EVENTS.find((each) => each === event);
  const reply = known && (await replyTo(agent, known).catch(() => undefined));
  if (reply) writeSync(1, `${asciiJson(reply)}\n`);
  process.exit(0);
}

async function replyTo(label: string, event: HookEvent): Promise<object | undefined> {
  const payload = await readInput();
  const agent =
    AGENTS.find((each) => each.recognises?.(payload)) ?? AGENTS.find(({ id }) => id === label);
  if (!agent || Object.keys(payload).length === 0) return undefined;
  const home = locateHome();
  if (PROBE_FIELD in payload) return (await answeringEngine(home)) && payload;
  const { cwd = process.cwd(), transcript_path, isShell, ...facts } = readPayload(payload);
  // Some agents ignore a hook's matcher.
  if (event.endsWith('-edit') && facts.edits.length === 0) return undefined;
  if ((event === 'after-shell' && !isShell) || (event === 'before-call' && !facts.call)) return;

  // The agent's bridge may still be starting the engine. A later hook then gives the briefing.
  const owed = new HookNote(home, 'briefing', facts.session_id, facts.subagent_id);
  let isDue = event === 'compact' || (event === 'start' && !agent.startRepeats);
  process.on('exit', () => isDue && facts.session_id && owed.write());
  if (event === 'compact') return undefined;

  const shape = agent.replies[event];
  const can_reply = shape?.('', payload) !== undefined;
  const reachesModel = can_reply && event !== 'turn-end';
  const isOwed = reachesModel && owed.read() !== undefined;
  const engine = await answeringEngine(home, cwd);
  const answer = await engine?.invoke('run_hook', {
    ...facts,
    event,
    agent: agent.id,
    named_agent: process.env.CAIRN_AGENT_ID || undefined,
    can_reply,
    wait_ms: Math.max(0, DEADLINE_MS - process.uptime() * 1000),
    start_repeats: agent.startRepeats,
    owed_briefing: isOwed && event !== 'start',
    summary: reachesModel ? lastSummary(agent, transcript_path) : undefined,
    transcript_path: transcript_path && resolve(cwd, transcript_path),
  });
  if (answer) isDue = false;
  if ((answer && isOwed) || event === 'end') owed.remove();
  return answer?.text ? shape?.(answer.text, payload) : undefined;
}

function lastSummary({ summaries }: AgentDescription, path: string | undefined) {
  const summary = summaries && endOf(path)?.match(summaries)?.at(-1);
  return summary && createHash('sha1').update(summary).digest('hex');
}

/** PowerShell decodes what a program prints by the console's code page. */
function asciiJson(value: object): string {
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(/[\u0080-\uffff]/g, escaped);
}

async function readInput(): Promise<Payload> {
  const chunks: Buffer[] = [];
  for await (const chunk of process.stdin) chunks.push(chunk as Buffer);
  return objectOf(new TextDecoder().decode(Buffer.concat(chunks)));
}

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
