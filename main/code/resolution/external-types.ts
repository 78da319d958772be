import type { SourceFile } from './source-file';
import type { Values } from './value';

/** Labels a library's instance with the name by which expression `id` spells its type. */
export function namingExternal(values: Values, file: SourceFile, id: number): Values {
  const [only] = values;
  if (only?.kind !== 'external' || !file.language.rules.rootType) return values;
  return [{ ...only, typeName: lastNameIn(file, id) }, ...values.slice(1)];
}

function lastNameIn(file: SourceFile, id: number): string | undefined {
  const expression = file.expression(id);
  switch (expression[0]) {
    case 'name':
    case 'builtin':
      return expression[1];
    case 'member':
      return expression[2];
    case 'generic':
      return lastNameIn(file, expression[1]);
    case 'first':
      return lastNameIn(file, expression.at(-1) as number);
    default:
      return undefined;
  }
}
