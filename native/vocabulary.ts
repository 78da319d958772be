import type { Vocabulary } from './syntax-tree';

type Names = ArrayLike<string | null | undefined>;

export function vocabularyOf(names: { types: Names; fields: Names }): Vocabulary {
  const types = Array.from(names.types, intern);
  const areComments = types.map((type) => type.endsWith('comment'));
  return { types, fields: Array.from(names.fields, intern), areComments };
}

/** V8 keeps one copy of each property name, and compares that with a literal by address alone. */
function intern(name: string | null | undefined): string {
  return Object.keys({ [name ?? '']: true })[0] ?? '';
}
