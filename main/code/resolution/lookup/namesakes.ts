/** Which of several things with one name is meant. One repository may hold many programs. */
import { allNearestTo, byNearness } from '../../languages/paths';
import type { Entity, SourceFile } from '../source-file';
import type { Definition, Value, Values } from '../value';
import type { Workspace } from '../workspace';

/** `Result` and `Result<T>` can be two types. Those that take `count` type arguments are meant. */
export function withTypeArity(found: Values, count: number, from: SourceFile): Values {
  const { namesAreUnique, linksByInclusion } = from.language.rules;
  if (found.length < 2 || !(namesAreUnique || (linksByInclusion && count > 0))) return found;
  const fitting = found.filter((value) => {
    if (value.kind !== 'definition') return true;
    // A template may infer or default those that are left out, and may take any number.
    if (linksByInclusion) return value.entity.typeParameters !== undefined;
    const isInferred = count === 0 && value.entity.kind === 'function';
    return isInferred || arityOf(value.entity) === count;
  });
  return fitting.length > 0 ? fitting : found;
}

/** Of more than `limit` files, the nearest. If those are too many as well, `from` keeps to itself. */
export function worthComparing(
  paths: readonly string[],
  from: SourceFile,
  limit: number,
): readonly string[] {
  if (paths.length <= limit) return paths;
  const nearest = allNearestTo(from.path, paths);
  return nearest.length > limit && nearest.includes(from.path) ? [from.path] : nearest;
}

/** At most `limit` files, for a search in which the further ones count too. */
export function nearestFew(
  paths: readonly string[],
  from: SourceFile,
  limit: number,
): readonly string[] {
  if (paths.length <= limit) return paths;
  let chosen: string[] = [];
  for (const group of byNearness(from.path, paths)) {
    chosen = chosen.concat(group.slice(0, limit - chosen.length));
    if (chosen.length === limit) break;
  }
  return chosen;
}

/** The entities whose files share the most folders with `from`. */
export function nearestOf(entities: readonly Entity[], from: SourceFile): Entity[] {
  const paths = entities.map(({ file }) => file.path);
  const nearest = new Set(allNearestTo(from.path, paths));
  return entities.filter(({ file }) => nearest.has(file.path));
}

/** Leaves out each definition that has a rival in `from` itself, or in a file nearer to it. */
export function withoutFarRivals(found: Values, from: SourceFile): Values {
  if (found.length < 2) return found;
  return found.filter((value) => {
    if (value.kind !== 'definition') return true;
    const { entity } = value;
    const rivals = found.flatMap((other) => {
      return other === value || isRival(other, entity) ? [(other as Definition).entity] : [];
    });
    if (rivals.length === 1 || entity.file === from) return true;
    if (rivals.some(({ file }) => file === from)) return false;
    const nearest = nearestOf(rivals, from);
    // Any one part of a partial type stands for them all.
    return entity.package === undefined ? nearest.includes(entity) : nearest[0] === entity;
  });
}

/** Whether another file declares the same thing, so that only the build knows which is meant. */
export function hasRival({ entity }: Definition, among: Values, workspace: Workspace): boolean {
  const owner = workspace.ownerOf(entity);
  const isPartial = owner.package !== undefined;
  return among.some((other) => isRival(other, entity) || (!isPartial && isRival(other, owner)));
}

function isRival(other: Value, entity: Entity): boolean {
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
