// A manifest is written by hand, so any field may hold anything.

export function objectIn(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};
}

export function stringsIn(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === 'string');
}
