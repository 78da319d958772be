import { CairnError } from '../errors';
import { objectIn } from '../json';
import { maskDeep, maskSecrets, refuseSecrets } from '../secrets';
import type { Operation } from './operation';
import type { Answer } from './registry';

/**
 * The input that an operation may see. A credential in its prose is refused, so that the author
 * can reword it. In any other field it is masked, so a missing declaration leaks nothing.
 */
export function guardInput(
  { prose = [], verbatim = [] }: Operation,
  input: Record<string, unknown>,
): Record<string, unknown> {
  for (const path of prose) {
    const steps = path.split('.');
    const value = steps.reduce<unknown>((outer, step) => objectIn(outer)[step], input);
    const items: unknown[] = Array.isArray(value) ? value : [value];
    for (const [index, item] of items.entries()) {
      const name = items.length > 1 ? `${path}[${index}]` : path;
      refuseSecrets(item, `The argument "${name}"`, { field: steps[0] });
    }
  }
  const masked = maskDeep(input);
  for (const field of verbatim) if (field in input) masked[field] = input[field];
  return masked;
}

/** Each form is masked when it is first read, since a caller reads only one. */
export function guardAnswer(answer: Answer): Answer {
  let result: unknown;
  let text: string | undefined;
  return {
    get result() {
      return (result ??= maskDeep(answer.result));
    },
    toText: () => (text ??= maskSecrets(answer.toText())),
  };
}

export function guardError(error: CairnError): CairnError {
  const body = error.toBody();
  const masked = maskDeep(body);
  return masked === body ? error : CairnError.fromBody(masked);
}
