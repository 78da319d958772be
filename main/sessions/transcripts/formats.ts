/** Each format takes one record, and says whether it was its own. */
import { objectIn, parseObject, stringsIn, type JsonObject } from '../../platform/json';
import { withoutInjected } from '../log/words';
import type { Conversation } from './conversation';
import { textOf } from './messages';

type Format = (record: JsonObject, conversation: Conversation) => boolean;

const FORMATS: Format[] = [codex, copilot, opencode, gemini, messages];

export function readRecord(record: JsonObject, conversation: Conversation): boolean {
  return FORMATS.some((format) => format(record, conversation));
}

/** Claude Code's, Cursor's, and a plain `{role, content}`. */
function messages(record: JsonObject, conversation: Conversation): boolean {
  const { type, uuid, timestamp, sessionId } = record;
  const message = objectIn(record.message ?? record);
  // With no type, or one that is no speaker, it is a copy such as that of a request to the model.
  const role = type === undefined || type === 'message' ? (record.role ?? message.role) : type;
  const attachment = objectIn(record.attachment);
  const isQueued = attachment.type === 'queued_command' && attachment.commandMode === 'prompt';
  if (role !== 'user' && role !== 'assistant' && !isQueued)
    return typeof type === 'string' && (typeof sessionId === 'string' || 'leafUuid' in record);
  if (record.isSidechain || record.isMeta || record.isCompactSummary || record.isApiErrorMessage)
    return true;
  conversation.describe({
    sessionId,
    folder: record.cwd,
    branch: record.gitBranch,
    format: sessionId && 'claude',
  });

  const content = isQueued ? attachment.prompt : message.content;
  const parts = listIn(content);
  if (role === 'assistant') {
    conversation.answer(textOf(content));
    for (const { type, id, name, input } of parts)
      if (type === 'tool_use') conversation.call(id, name, input);
    return true;
  }
  const results = parts.filter((part) => part.type === 'tool_result');
  for (const { tool_use_id, content: output, is_error } of results) {
    const { interrupted, backgroundTaskId } = objectIn(record.toolUseResult);
    conversation.result(tool_use_id, () => {
      const text = textOf(output);
      const isRefused = is_error && /^(The user doesn't want|Permission )/.test(text);
      const isUnfinished = interrupted || backgroundTaskId || isRefused;
      return { output: text, has_failed: isUnfinished ? undefined : is_error === true };
    });
  }
  if (results.length === 0) conversation.prompt(textOf(content), keyOf(uuid, timestamp));
  return true;
}

function codex({ type, payload }: JsonObject, conversation: Conversation): boolean {
  if (typeof type !== 'string' || !payload) return false;
  const item = objectIn(payload);
  const details = objectIn(item.internal_chat_message_metadata_passthrough);
  conversation.turnId = stringsIn([item.turn_id, details.turn_id])[0] ?? conversation.turnId;
  // A fork's transcript goes on with a copy of its parent's first line.
  if (type === 'session_meta' && item.id !== conversation.forkedFrom) {
    conversation.describe({
      sessionId: item.id,
      folder: item.cwd,
      branch: objectIn(item.git).branch,
      format: 'codex',
    });
    conversation.isSubagent ||= 'subagent' in objectIn(item.source);
    conversation.forkedFrom ??= stringsIn(item.forked_from_id)[0];
  }
  const prompt = (text: string) => conversation.prompt(text, conversation.turnId);
  if (item.type === 'user_message') prompt(textOf(item.message));
  else if (item.type === 'agent_message') conversation.answer(textOf(item.message));
  else if (item.type === 'task_complete') conversation.answer(textOf(item.last_agent_message));
  else if (item.role === 'assistant') conversation.answer(textOf(item.content));
  else if (item.role === 'user') {
    const kinds = stringsIn(details.content_item_kinds);
    const typed = listIn(item.content).filter(({ text }, index) => {
      const isHosts = /^(# AGENTS\.md instructions|<(\w+)>[^]*<\/\2>\s*$)/.test(String(text));
      return kinds[index]?.startsWith('user.') ?? !isHosts;
    });
    prompt(textOf(typed));
  } else if (/_call$/.test(String(item.type))) {
    conversation.call(item.call_id, item.name ?? 'shell', item.arguments ?? item.action);
  } else if (/_call_output$/.test(String(item.type))) {
    conversation.result(item.call_id, () => {
      const text = textOf(item.output);
      // Earlier versions wrap it in JSON.
      const { output = text, metadata } = parseObject(text) ?? {};
      return { output: textOf(output), exit_code: codeIn(objectIn(metadata).exit_code) };
    });
  }
  return /^(session_meta|response_item|event_msg|turn_context)$/.test(type);
}

function copilot(record: JsonObject, conversation: Conversation): boolean {
  const { type, id, timestamp } = record;
  if (typeof type !== 'string' || !/^\w+\.\w+$/.test(type) || !record.data) return false;
  const data = objectIn(record.data);
  const { cwd, branch } = objectIn(data.context);
  if (record.agentId || data.parentToolCallId) return true;
  if (type === 'session.start' || type === 'session.resume')
    conversation.describe({ sessionId: data.sessionId, folder: cwd, branch, format: 'copilot' });
  else if (type === 'user.message' && (data.source ?? 'user') === 'user')
    conversation.prompt(textOf(data.content), keyOf(id, timestamp));
  else if (type === 'assistant.message') conversation.answer(textOf(data.content));
  else if (type === 'tool.execution_start')
    conversation.call(data.toolCallId, data.toolName, data.arguments);
  else if (type === 'tool.execution_complete') {
    conversation.result(data.toolCallId, () => ({
      output: textOf(objectIn(data.result).content),
      exit_code: codeIn(objectIn(data.shellExecution).exitCode),
    }));
  }
  return true;
}

function gemini(record: JsonObject, conversation: Conversation): boolean {
  const { type, id, timestamp, content } = record;
  if ('projectHash' in record) {
    conversation.describe({ sessionId: record.sessionId, format: 'gemini' });
    conversation.isSubagent ||= record.kind === 'subagent';
    return true;
  }
  if (content === undefined || 'role' in record || (type !== 'user' && type !== 'gemini'))
    return '$set' in record;
  if (type === 'user') {
    conversation.prompt(textOf(record.displayContent ?? content), keyOf(id, timestamp));
    return true;
  }
  conversation.answer(textOf(content));
  // It writes a message again as each of its calls goes on.
  for (const call of listIn(record.toolCalls)) {
    conversation.call(call.id, call.name, call.args);
    const [result] = listIn(call.result);
    if (!result) continue;
    const { output, error } = objectIn(objectIn(result.functionResponse).response);
    conversation.result(call.id, () => ({
      output: withoutInjected(textOf(output ?? error)),
      has_failed: call.status === 'success' ? false : undefined,
    }));
  }
  return true;
}

/** A message from its database, with its parts. */
function opencode(record: JsonObject, conversation: Conversation): boolean {
  if (!record.info || !Array.isArray(record.parts)) return false;
  const parts = listIn(record.parts);
  const text = textOf(parts.filter(({ synthetic }) => !synthetic));
  const { role, summary } = objectIn(record.info);
  // A fork's messages have new ids, and the old times.
  if (role === 'user') conversation.prompt(text, keyOf('message', record.timestamp));
  else if (summary !== true) conversation.answer(text);
  for (const { callID, tool, state } of parts) {
    const { input, output, metadata } = objectIn(state);
    conversation.call(callID, tool, input);
    // The output that the model gets also holds what hooks have said.
    const { exit, output: own = output } = objectIn(metadata);
    conversation.result(callID, () => ({ output: textOf(own), exit_code: codeIn(exit) }));
  }
  return true;
}

function listIn(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.map(objectIn) : [];
}

function keyOf(id: unknown, time: unknown): string | undefined {
  return id ? JSON.stringify([id, time]) : undefined;
}

function codeIn(value: unknown): number | undefined {
  return Number.isInteger(value) ? (value as number) : undefined;
}
