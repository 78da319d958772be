import { objectIn } from '../../platform/json';
import { withLineFeeds } from '../../platform/text';
import { withoutInjected, withoutPrivate } from '../log/words';

export interface Turn {
  /** Undefined where the transcript does not say. */
  speaker: 'user' | 'agent' | undefined;
  text: string;
}

const SPEAKERS: [RegExp, Turn['speaker']][] = [
  [/^(user|human|developer)([._](message|input))?$/i, 'user'],
  [/^(assistant|agent|ai|model|gemini|claude|codex|copilot)([._]message)?$/i, 'agent'],
];
/** Where agents keep a message inside a line, and a list of them inside a file. */
const WRAPPERS = ['payload', 'message', 'data', 'info'];
const LISTS = ['messages', 'history', 'items'];
const TEXT_PARTS = new Set([undefined, 'text', 'input_text', 'output_text']);

const LABEL = /^[ \t]*(?:\[[^\]\n]{1,30}\] *)?[*#[ ]{0,4}(\w{2,12})[*\]]{0,2}:[* ]{0,3}/;

/**
 * What the user and the agent said, without tool calls, their output or the agent's reasoning.
 * Reads plain text, and the JSON or JSONL that agents write. A line that was cut short is skipped.
 */
export function turnsOf(transcript: string): Turn[] {
  const text = withLineFeeds(transcript.replace(/^\uFEFF/, ''));
  const records = recordsOf(text);
  return (records ? records.flatMap(turnsIn) : labelledTurns(text))
    .map((turn) => ({ ...turn, text: withoutInjected(withoutPrivate(turn.text)) }))
    .filter((turn) => turn.text !== '');
}

function recordsOf(text: string): unknown[] | undefined {
  const whole = parsed(text);
  if (whole) return [whole].flat();
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  const records = lines.map(parsed).filter(Boolean);
  return records.length > 0 && records.length * 2 >= lines.length ? records : undefined;
}

function parsed(text: string): unknown {
  try {
    return /^\s*[{[]/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

function turnsIn(value: unknown): Turn[] {
  const record = objectIn(value);
  const list = LISTS.map((key) => record[key]).find(Array.isArray);
  if (list) return list.flatMap(turnsIn);
  if (record.isMeta === true || record.isCompactSummary === true) return [];
  // In a subagent's conversation, the user's part is played by its parent.
  if (record.isSidechain === true || typeof record.agentId === 'string') return [];

  const layers = [record, ...WRAPPERS.map((key) => objectIn(record[key]))];
  const role = layers.map((layer) => layer.role).find((each) => each !== undefined);
  // As a role, "developer" marks the host's instructions.
  if (role === 'developer') return [];
  const names = role === undefined ? layers.map((layer) => layer.type) : [role];
  const speaker = names.map(speakerNamed).find(Boolean);
  const contents = layers.flatMap(({ content, parts, text, message }) => {
    return [content, parts, text, message].map(textOf);
  });
  const text = contents.find((each) => each !== '');
  return speaker && text ? [{ speaker, text }] : [];
}

/** The text of a message, which may be a list of parts. */
export function textOf(content: unknown): string {
  if (typeof content === 'string') return content;
  if (!Array.isArray(content)) return '';
  return content
    .map((part: unknown) => (typeof part === 'string' ? { text: part } : objectIn(part)))
    .filter(({ type, thought }) => TEXT_PARTS.has(type as string) && thought !== true)
    .flatMap(({ text }) => (typeof text === 'string' ? text : []))
    .join('\n\n');
}

function labelledTurns(text: string): Turn[] {
  const turns: Turn[] = [{ speaker: undefined, text: '' }];
  for (const line of text.split('\n')) {
    const [label = '', name] = LABEL.exec(line) ?? [];
    const speaker = speakerNamed(name);
    if (speaker) turns.push({ speaker, text: '' });
    turns.at(-1)!.text += `${speaker ? line.slice(label.length) : line}\n`;
  }
  return turns;
}

function speakerNamed(name: unknown): Turn['speaker'] {
  return SPEAKERS.find(([pattern]) => typeof name === 'string' && pattern.test(name))?.[1];
}
