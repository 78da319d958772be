import { isObject, parseObject } from '../../platform/json';
import type { Payload } from './events';
import { shellResultIn, type ShellResult } from './shell-results';
import { digestOf } from './tool-calls';

/** What a hook's input says, whichever agent wrote it. */
export interface HookFacts {
  session_id?: string;
  /** Set when a subagent of that session is at work. */
  subagent_id?: string;
  subagent_type?: string;
  cwd?: string;
  prompt?: string;
  /** The agent's last words in a turn. */
  answer?: string;
  command?: ShellResult & { id?: string; text: string };
  transcript_path?: string;
  /** Set when the session's context was cleared or compacted, so that it knows nothing shown. */
  afresh: boolean;
  edits: FileEdit[];
  isShell: boolean;
  /** Set when the tool is one of Cairn's own. */
  call?: { tool: string; digest: string; id?: string };
}

export interface FileEdit {
  path: string;
  /** Pieces of the file that the edit replaces. None when it writes the whole file. */
  passages: string[];
}

const SPELLINGS = {
  // To Copilot a subagent is a session, which names its parent.
  session: [
    'parentAgentId',
    'session_id',
    'sessionId',
    'conversation_id',
    'conversationId',
    'trajectory_id',
  ],
  subagent: ['agent_id', 'agentId'],
  cwd: ['cwd', 'workspace_roots', 'workspacePaths'],
  prompt: ['prompt', 'user_prompt', 'transformedPrompt'],
  answer: ['last_assistant_message', 'prompt_response'],
  command: ['command', 'cmd', 'CommandLine'],
  transcript: ['transcript_path', 'transcriptPath'],
  tool: ['tool_name', 'toolName'],
  toolInput: ['tool_input', 'toolArgs', 'tool_info'],
  path: ['file_path', 'filePath', 'notebook_path', 'TargetFile', 'path'],
  passage: ['old_string', 'oldString', 'old_str', 'TargetContent'],
  parts: ['edits', 'replacements', 'ReplacementChunks'],
};

/** Some agents ignore a hook's matcher, and run it for every tool. */
const EDITING_TOOL = /edit|write|patch|replace|create|insert/i;
const SHELL_TOOL = /^(bash|powershell|shell|exec|run_(shell_)?command|run_in_terminal)$/i;
const OWN_TOOL = /^(?:mcp_+)?cairn(?:_+|-)(\w+)$/;
const PATCH_HEADER = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/m;
const MAX_TEXT_LENGTH = 20_000;

export function readPayload(payload: Payload): HookFacts {
  const call = objectOf(payload.toolCall);
  const tool = textIn(payload, SPELLINGS.tool) ?? textIn(call, ['name']);
  const input = firstOf(payload, SPELLINGS.toolInput) ?? call.args ?? payload;
  const own = OWN_TOOL.exec(tool ?? '')?.[1];
  const id = textIn(payload, ['tool_use_id']);
  const isShell = SHELL_TOOL.test(tool ?? '');
  const text = isShell ? textIn(objectOf(input), SPELLINGS.command) : undefined;
  return {
    session_id: textIn(payload, SPELLINGS.session),
    subagent_id: textIn(payload, SPELLINGS.subagent),
    subagent_type: textIn(payload, ['agent_type', 'agentName']),
    cwd: pathIn(payload, SPELLINGS.cwd),
    prompt: textIn(payload, SPELLINGS.prompt),
    answer: textIn(payload, SPELLINGS.answer),
    command: text ? { id, text, ...shellResultIn(payload) } : undefined,
    transcript_path: pathIn(payload, SPELLINGS.transcript),
    afresh: payload.source === 'clear' || payload.source === 'compact',
    edits: tool === undefined || (!own && EDITING_TOOL.test(tool)) ? editsIn(input) : [],
    isShell,
    call: own ? { tool: own, digest: digestOf(objectOf(input)), id } : undefined,
  };
}

function editsIn(input: unknown): FileEdit[] {
  const fields = objectOf(input);
  const listed = firstOf(fields, SPELLINGS.parts);
  const parts = [fields, ...(Array.isArray(listed) ? listed.map(objectOf) : [])];
  const edits = parts.flatMap((part) => {
    const path = pathIn(part, SPELLINGS.path) ?? pathIn(fields, SPELLINGS.path);
    const passage = textIn(part, SPELLINGS.passage);
    return path ? [{ path, passages: passage ? [passage] : [] }] : [];
  });
  if (edits.length > 0) return byFile(edits);
  const texts = [...Object.values(fields).flat(), input];
  const patch = texts.find((text) => typeof text === 'string' && PATCH_HEADER.test(text));
  return typeof patch === 'string' ? editsInPatch(patch) : [];
}

/** The format of `apply_patch`. A hunk's unchanged and removed lines say where it is. */
function editsInPatch(patch: string): FileEdit[] {
  const [, ...parts] = patch.replaceAll('\r\n', '\n').split(PATCH_HEADER);
  const edits: FileEdit[] = [];
  for (let at = 0; at < parts.length; at += 2) {
    const hunks = (parts[at + 1] ?? '').split(/^@@.*$/m).map((hunk) => {
      const lines = hunk.split('\n').filter((line) => /^[ -]/.test(line));
      return lines.map((line) => line.slice(1)).join('\n');
    });
    const passages = hunks.filter(Boolean).map((hunk) => hunk.slice(0, MAX_TEXT_LENGTH));
    edits.push({ path: (parts[at] ?? '').trim(), passages });
  }
  return byFile(edits);
}

function byFile(edits: FileEdit[]): FileEdit[] {
  return [...new Set(edits.map(({ path }) => path))].map((path) => ({
    path,
    passages: edits.flatMap((edit) => (edit.path === path ? edit.passages : [])),
  }));
}

function firstOf(fields: Payload, names: string[]): unknown {
  return names.map((name) => fields[name]).find((value) => (value ?? '') !== '');
}

function textIn(fields: Payload, names: string[]): string | undefined {
  const [value] = [firstOf(fields, names)].flat();
  return typeof value === 'string' && value !== '' ? value.slice(0, MAX_TEXT_LENGTH) : undefined;
}

/** On Windows, Cursor gives the path of a URL, such as `/c:/shop`. */
function pathIn(fields: Payload, names: string[]): string | undefined {
  return textIn(fields, names)?.replace(/^\/(?=[a-z]:[\\/])/i, '');
}

/** Also an object that was sent as JSON text. Anything else has no fields. */
export function objectOf(value: unknown): Payload {
  const parsed = typeof value === 'string' ? parseObject(value.trim()) : value;
  return isObject(parsed) ? parsed : {};
}
