import type { SourceFile } from '../source-file';

/** `order` for `order.total` or `self.order.total`, by which a field's class can be guessed. */
export function receiverNameOf(file: SourceFile, access: number): string {
  const expression = file.expression(access);
  if (expression[0] === 'first') return receiverNameOf(file, expression.at(-1) as number);
  return expression[0] === 'member' ? nameOf(file, expression[1]) : '';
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
