import { allNearestTo, foldersAbove } from '../languages/paths';
import type { Entity, SourceFile } from './source-file';
import type { Definition, Value, Values } from './value';

// How types are told apart where a type is its name, and a package holds each name once.

const MAX_FILES_COMPARED = 12;

/** `Result` and `Result<T>` can be two types. Those that take `count` type arguments are meant. */
export function withTypeArity(found: Values, count: number, from: SourceFile): Values {
  if (found.length < 2 || !from.language.rules.namesAreUnique) return found;
  const fitting = found.filter((value) => {
    if (value.kind !== 'definition') return true;
    const isInferred = count === 0 && value.entity.kind === 'function';
    return isInferred || arityOf(value.entity) === count;
  });
  return fitting.length > 0 ? fitting : found;
}

/** Of very many files that declare one name, only the nearest are worth loading. */
export function worthComparing(paths: readonly string[], from: SourceFile): readonly string[] {
  if (paths.length <= MAX_FILES_COMPARED || !from.language.rules.namesAreUnique) return paths;
  const nearest = allNearestTo(from.path, paths);
  return nearest.length > MAX_FILES_COMPARED && paths.includes(from.path) ? [from.path] : nearest;
}

/** Of the rivals for one name, those that share the most folders with the file that asks. */
export function nearestOf(found: Values, from: SourceFile): Values {
  if (found.length < 2) return found;
  const folders = foldersAbove(from.path);
  const distanceOf = ({ file }: Entity): number => {
    if (file === from) return -1;
    return folders.findIndex((folder) => folder === '' || file.path.startsWith(`${folder}/`));
  };
  return found.filter((value, index) => {
    if (value.kind !== 'definition') return true;
    const { entity } = value;
    return !found.some((other, otherIndex) => {
      if (!isRival(other, entity)) return false;
      const lead = distanceOf(entity) - distanceOf(other.entity);
      // Any one part of a partial type stands for them all.
      const isEarlierPart = entity.package !== undefined && otherIndex < index;
      return lead > 0 || (lead === 0 && isEarlierPart);
    });
  });
}

/** Whether another file declares the same thing, so that only the build knows which is meant. */
export function hasRival({ entity }: Definition, among: Values): boolean {
  const owner = entity.file.entity(entity.owner ?? 0);
  const isPartial = owner.package !== undefined;
  return among.some((other) => isRival(other, entity) || (!isPartial && isRival(other, owner)));
}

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

function isRival(other: Value, entity: Entity): other is Definition {
  if (other.kind !== 'definition' || other.entity.file === entity.file) return false;
  if (other.entity.kind !== entity.kind || arityOf(other.entity) !== arityOf(entity)) return false;
  if (entity.symbol === undefined || entity.symbol === 0) return false;
  return keyOf(other.entity) === keyOf(entity);
}

function keyOf({ file, symbol }: Entity): string | undefined {
  return file.facts.symbols[symbol ?? -1]?.key.replace(/~\d+$/, '');
}

function arityOf(entity: Entity): number {
  return entity.typeParameters?.length ?? 0;
}
