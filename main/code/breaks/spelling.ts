/** How a use is written, by which it is known again in another version of its file. */
import type { Use } from '../extraction/facts';
import type { SourceFile } from '../resolution/source-file';

const MAX_DEPTH = 6;

/** The expression that names what is used: of a call, its callee. */
export function subjectOf(file: SourceFile, [kind, id]: Use): number {
  let subject = kind === 'calls' ? (file.expression(id)[1] as number) : id;
  while (/^(generic|returning|instance|classOf)$/.test(file.expression(subject)[0])) {
    subject = file.expression(subject)[1] as number;
  }
  return subject;
}

export function spellingOf(file: SourceFile, use: Use): string {
  return `${use[0] === 'imports'} ${spell(file, subjectOf(file, use), MAX_DEPTH)}`;
}

/** The number of a call's arguments, and their keywords. */
export function shapeOf(file: SourceFile, [kind, id]: Use): string {
  if (kind !== 'calls') return '';
  const given = (file.expression(id).slice(2) as number[]).map((each) => file.expression(each));
  return `(${given.map((each) => (each[0] === 'named' ? each[2] : each[0] === 'spread')).join()})`;
}

/** The last name in it, without the mark that some languages give a field. */
export function nameIn(file: SourceFile, use: Use): string {
  const spelled = spell(file, subjectOf(file, use), MAX_DEPTH);
  return bareName(spelled.slice(spelled.lastIndexOf('.') + 1));
}

export function bareName(name: string): string {
  return name.replace(/^[$+]/, '');
}

function spell(file: SourceFile, id: number, depth: number): string {
  const expression = file.expression(id);
  if (depth === 0) return '';
  switch (expression[0]) {
    case 'name':
      return bareName(expression[1]);
    case 'module':
    case 'builtin':
      return expression[1];
    case 'declared':
      return bareName(file.entity(expression[1] ?? 0).name);
    case 'member':
    case 'optional':
    case 'initialized':
    case 'extended':
      return `${spell(file, expression[1], depth - 1)}.${expression[2]}`;
    case 'first':
    case 'call':
    case 'new':
    case 'present':
    case 'generic':
    case 'instance':
      return spell(file, expression[1] ?? -1, depth - 1);
    case 'either':
      return spell(file, expression.at(-1) as number, depth - 1);
    default:
      return expression[0];
  }
}
