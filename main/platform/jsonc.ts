import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { lineAt } from './text';

export interface ParsedJsonc {
  value: unknown;
  /** The first mistake, such as `CommaExpected on line 3`. */
  fault?: string;
}

/** Reads JSON as people write it, with comments and trailing commas. */
export function parseJsonc(text: string, { allowEmptyContent = false } = {}): ParsedJsonc {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent });
  const [error] = errors;
  if (!error) return { value };
  const line = lineAt(text, error.offset);
  return { value, fault: `${printParseErrorCode(error.error)} on line ${line}` };
}
