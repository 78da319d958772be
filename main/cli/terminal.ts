import { buffer } from 'node:stream/consumers';
import { AGENTS } from '../agents/lite';
import { locateHome } from '../platform/home';
import { VERSION } from '../platform/installation';
import type { EngineClient } from '../server/client/client';
import { ensureEngine } from '../server/client/connect';

/** Control characters other than tabs and line ends. In source code they could drive a terminal. */
const CONTROLS = /[^\P{Cc}\t\n]/gu;

export interface OutputOptions {
  json?: boolean;
}

/** Ends a command with exit code 1, when it has already printed all there is to say. */
export class ReportedFailure extends Error {}

/** What ends a command that runs until it is stopped. */
export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export const JSON_OPTION = ['--json', 'print the result as JSON'] as const;
export const REPO_OPTION = [
  '--repo <id or path>',
  'the repository (default: the one you are in)',
] as const;

/** The engine for this home, started if need be, and told the working folder. */
export async function connect(): Promise<EngineClient> {
  const engine = await ensureEngine(locateHome(), { cwd: workingFolder() });
  if (engine.info.version !== VERSION) {
    console.error(
      `Cairn ${engine.info.version} is running, and this command is ${VERSION}. ` +
        'After `cairn stop`, the next command starts this version.',
    );
  }
  const variables = ['CAIRN_AGENT_ID', ...AGENTS.flatMap((agent) => agent.shellVariable ?? [])];
  return variables.some((name) => process.env[name]) ? engine.forAgent() : engine;
}

/** `onSettled` clears the screen of whatever stood there during the wait. */
export async function printAnswer(
  engine: EngineClient,
  operation: string,
  input: unknown,
  { json, onSettled }: OutputOptions & { onSettled?: () => void },
): Promise<void> {
  const answer = await engine.call(operation, input, json ? 'json' : 'text').finally(onSettled);
  if (json) printJson(JSON.parse(answer));
  else printText(answer);
}

export async function standardInput(): Promise<string> {
  const { decodeExactly } = await import('../platform/text');
  return decodeExactly(await buffer(process.stdin), 'The input');
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, process.stdout.isTTY ? 2 : 0)}\n`);
}

export function printText(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function printable(text: string): string {
  return text.replace(CONTROLS, '\ufffd');
}

/** A shell may sit in a folder that has since been deleted. */
export function workingFolder(): string | undefined {
  try {
    return process.cwd();
  } catch {
    return undefined;
  }
}

export function examples(...commands: string[]): string {
  return ['', 'Examples:', ...commands.map((command) => `  ${command}`)].join('\n');
}
