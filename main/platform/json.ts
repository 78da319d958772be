import { CairnError, messageOf } from './errors';

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A caller's input. Undefined when it is empty. */
export function parseJson(text: string): unknown {
  try {
    return text.trim() === '' ? undefined : JSON.parse(text);
  } catch (error) {
    throw new CairnError(
      'invalid_json',
      `The input is not valid JSON: ${messageOf(error)}.`,
      'Send one JSON object, such as {"name": "save"}.',
    );
  }
}

/** Undefined for text that is no JSON, and for JSON that is no object. */
export function parseObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** For JSON that is written by hand, where any field may hold anything. */
export function objectIn(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};
}

export function stringsIn(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === 'string');
}
