import type { CallObserver } from './registry/registry';
import { jsonBytes, REPLACEMENT } from './text';

const WARNING = `Each ${REPLACEMENT} marks bytes that did not decode as UTF-8. Do not copy it into a file.`;

/** Makes any answer that quotes such text say so, be it a snippet, a diff or a signature. */
export const undecodedTextWarning: CallObserver = {
  after({ operation, input }, answer) {
    if (!hasReplacement(answer.result)) return answer;
    const result = { ...(answer.result as object), warning: WARNING };
    if (jsonBytes(result) > (operation.maxBytes?.(input) ?? Infinity)) return answer;
    return { result, toText: () => `Warning: ${WARNING}\n${answer.toText()}` };
  },
};

/** An object with a `warning` field, even an unset one, was made from bytes and speaks for itself. */
function hasReplacement(value: unknown): boolean {
  if (typeof value === 'string') return value.includes(REPLACEMENT);
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return false;
  if (Array.isArray(value)) return value.some(hasReplacement);
  return !('warning' in value) && Object.values(value).some(hasReplacement);
}
