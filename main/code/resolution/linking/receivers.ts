/** What can be said of a receiver whose type is unknown. */
import type { Evaluator } from '../evaluator';
import type { SourceFile } from '../source-file';

const MAX_STEPS = 8;

/** `order` for `order.total` or `self.order.total`, by which a field's class can be guessed. */
export function receiverNameOf(file: SourceFile, access: number): string {
  const expression = file.expression(access);
  if (expression[0] === 'first') return receiverNameOf(file, expression.at(-1) as number);
  return expression[0] === 'member' ? nameOf(file, expression[1]) : '';
}

/** Whether a value is what a library's function returned, or a part of that. */
export function comesFromLibrary(
  file: SourceFile,
  id: number,
  evaluator: Evaluator,
  steps = MAX_STEPS,
): boolean {
  const expression = file.expression(id);
  const follow = (next: number | undefined): boolean =>
    next !== undefined && steps > 0 && comesFromLibrary(file, next, evaluator, steps - 1);
  if (evaluator.find(file, id)[0]?.kind === 'external') return true;
  if (expression[0] === 'member' || expression[0] === 'call') return follow(expression[1]);
  return expression[0] === 'declared' && follow(file.entity(expression[1] ?? 0).values?.[0]);
}

function nameOf(file: SourceFile, id: number): string {
  const expression = file.expression(id);
  switch (expression[0]) {
    case 'declared':
      return file.entity(expression[1] ?? 0).name;
    case 'name':
      return expression[1];
    case 'member':
      return expression[2];
    case 'first':
      return nameOf(file, expression.at(-1) as number);
    default:
      return '';
  }
}
