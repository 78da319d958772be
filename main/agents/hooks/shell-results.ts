import { isObject, parseObject } from '../../platform/json';
import type { Payload } from './events';

/** What a hook's input says of a shell command that has run. */
export interface ShellResult {
  output: string;
  exit_code?: number;
  /** Undefined where the client does not say. */
  has_failed?: boolean;
}

const TEXTS = [
  'stdout',
  'stderr',
  'output',
  'llmContent',
  'textResultForLlm',
  'text_result_for_llm',
];
/** A failure's cause is near one end of its output. */
const KEPT = { start: 4000, end: 8000 };

export function shellResultIn(payload: Payload): ShellResult {
  const given = payload.tool_response ?? payload.toolResult ?? payload.tool_result;
  // Cursor sends an object as JSON text.
  const { tool_output } = payload;
  const parsed = typeof tool_output === 'string' ? parseObject(tool_output) : undefined;
  const result = given ?? parsed ?? tool_output;
  const fields = isObject(result) ? result : {};
  const error = payload.error ?? payload.error_message;
  const texts = [error, result, ...TEXTS.map((name) => fields[name])];
  const output = texts.filter((text) => text && typeof text === 'string').join('\n');
  const code = fields.exit_code ?? fields.exitCode;
  const isUnfinished = fields.interrupted || fields.backgroundTaskId || payload.is_interrupt;
  const hasFailed =
    Boolean(error ?? fields.error) || /Failure$/.test(String(payload.hook_event_name));
  // These forms come with an event of their own, or an exit code in the text, for a failure.
  const showsFailures = 'stdout' in fields || 'llmContent' in fields;
  return {
    output: endsOf(output),
    exit_code: Number.isInteger(code) ? (code as number) : undefined,
    has_failed: isUnfinished ? undefined : hasFailed || (showsFailures ? false : undefined),
  };
}

/** Whole lines, since half of a credential would not be known for one. */
function endsOf(output: string): string {
  if (output.length <= KEPT.start + KEPT.end) return output;
  const start = output.slice(0, output.lastIndexOf('\n', KEPT.start) + 1);
  // What follows may be private.
  if (/<private/i.test(output)) return start;
  return start + output.slice(output.indexOf('\n', output.length - KEPT.end) + 1 || Infinity);
}
