import {
  definitionName,
  Flag,
  hasFlag,
  isValueOnly,
  packageMemberKey,
} from '../../extraction/declaration';
import { allNearestTo, byNearness } from '../../languages/paths';
import type { Evaluator } from '../evaluator';
import { nearestOf } from './namesakes';
import type { Entity, SourceFile } from '../source-file';
import { unknownName, type Values } from '../value';

/** Beyond this many equally near files that define a name, none is worth suggesting. */
const MAX_RIVALS = 12;

export interface Definitions {
  entities: readonly Entity[];
  /** False when several files define it, and only the build knows which is meant. */
  isCertain: boolean;
}

/**
 * Stands in for the preprocessor and the linker, in languages where a file sees what it includes,
 * and a function is announced in one place and defined in another. One repository may hold many
 * programs, so of several definitions the nearest is taken.
 */
export class Linkage {
  private readonly closures = new Map<SourceFile, Set<string>>();

  constructor(private readonly evaluator: Evaluator) {}

  /** The members of a package that `from` can mean by `name`. */
  visibleIn(key: string, name: string, from: SourceFile): Values {
    const { evaluator } = this;
    const paths = evaluator.workspace.providers(packageMemberKey(key, name));
    const included = paths.length > 0 ? this.closureOf(from) : undefined;
    const others = paths.filter((path) => path !== from.path && included?.has(path));
    const seen = [...this.membersIn(from, key, name), ...this.sharedIn(others, key, name)];
    if (seen.length > 0 || paths.length === 0) return evaluator.expose(seen);

    // A header may rely on what was included before it, and an include may not have been found.
    const nearest = allNearestTo(from.path, paths);
    const unseen = (nearest.length > MAX_RIVALS ? [] : this.sharedIn(nearest, key, name)).filter(
      (entity) => !isValueOnly(entity.kind) || hasFlag(entity, Flag.Linked | Flag.Announced),
    );
    const isUnique = new Set(unseen.map(({ file }) => file)).size === 1;
    const areLinked = unseen.length > 0 && unseen.every((each) => each.signature !== undefined);
    return isUnique || areLinked ? evaluator.expose(unseen) : unknownName(name, false);
  }

  /** What an edge to `target` should point at. Nothing, if it is announced but not to be found. */
  definitionsOf(target: Entity, from: SourceFile): Definitions {
    const { linksByInclusion } = target.file.language.rules;
    if (!linksByInclusion || target.signature === undefined || target.owner === undefined) {
      return { entities: [target], isCertain: true };
    }
    // A template's namesakes with the same parameters are other overloads.
    if (target.typeParameters && !hasFlag(target, Flag.Announced)) {
      return { entities: [target], isCertain: true };
    }
    const owner = this.evaluator.workspace.ownerOf(target);
    let entities =
      owner.package === undefined
        ? this.methodsDefining(target, owner, from)
        : this.functionsDefining(target, owner.package, from);
    if (entities.length === 0 && target.symbol !== undefined) entities = [target];
    return { entities, isCertain: entities.every(({ file }) => file === entities[0]?.file) };
  }

  /** The declaration inside its type of a method that is defined outside. */
  announcementOf(method: Entity): Entity | undefined {
    const { file, owner, signature } = method;
    if (!file.language.rules.linksByInclusion) return undefined;
    if (signature === undefined || owner === undefined) return undefined;
    const extension = this.evaluator.workspace.ownerOf(method);
    if (extension.kind !== 'extension') return undefined;
    const { evaluator } = this;
    for (const type of evaluator.contentsOf(extension)) {
      if (type.kind !== 'instance') continue;
      const name = method.name.slice(0, -definitionName('').length);
      const announced = evaluator.workspace.membersNamed(type.entity, name);
      return announced.find((each) => matching(each, announced, [method]).length > 0);
    }
    return undefined;
  }

  private methodsDefining(target: Entity, type: Entity, from: SourceFile): readonly Entity[] {
    if (!hasFlag(target, Flag.Announced)) return [];
    const { workspace, members } = this.evaluator;
    const defined = members.declaredBy(type, definitionName(target.name));
    return nearestOf(matching(target, workspace.membersNamed(type, target.name), defined), from);
  }

  private functionsDefining(target: Entity, key: string, from: SourceFile): readonly Entity[] {
    const { name } = target;
    const namesakes = this.membersIn(target.file, key, name);
    const defining = (candidates: Entity[]): Entity[] =>
      matching(
        target,
        namesakes,
        candidates.flatMap((each) => this.asDefinition(each)),
      );

    const own = defining(this.membersIn(from, key, name));
    if (own.length > 0) return own;
    // Branches of a conditional may each define it.
    const beside = defining(namesakes);
    const isSeen = this.closureOf(from).has(target.file.path);
    if (hasFlag(target, Flag.Static) || (beside.length > 0 && isSeen)) return beside;

    // The nearest files may only announce it, or define other overloads.
    const paths = this.evaluator.workspace.providers(packageMemberKey(key, name));
    for (const group of byNearness(from.path, paths)) {
      if (group.length > MAX_RIVALS * MAX_RIVALS) return [];
      const found = defining(this.sharedIn(group, key, name));
      if (found.length > 0) return found.length > MAX_RIVALS ? [] : found;
    }
    return [];
  }

  /** A function that is defined by a qualified name joins its package through an alias. */
  private asDefinition(entity: Entity): Entity[] {
    return this.evaluator.expose([entity]).flatMap((value) => {
      if (value.kind !== 'definition' || value.entity.signature === undefined) return [];
      return hasFlag(value.entity, Flag.Announced) ? [] : [value.entity];
    });
  }

  private sharedIn(paths: readonly string[], key: string, name: string): Entity[] {
    return paths
      .flatMap((path) => this.evaluator.workspace.source(path) ?? [])
      .flatMap((file) => this.membersIn(file, key, name))
      .filter((entity) => !hasFlag(entity, Flag.Unexported));
  }

  private membersIn(file: SourceFile, key: string, name: string): Entity[] {
    const { workspace } = this.evaluator;
    // The file may come to declare the name in a container that it lacks today.
    workspace.note(file, name);
    return file
      .containersOf(key)
      .flatMap((container) => workspace.membersNamed(container, name))
      .filter(({ kind }) => kind !== 'extension');
  }

  /** The paths of the file and of all that it includes, however indirectly. */
  private closureOf(start: SourceFile): Set<string> {
    let closure = this.closures.get(start);
    if (closure) return closure;
    this.closures.set(start, (closure = new Set([start.path])));
    const { workspace } = this.evaluator;
    for (const path of closure) {
      for (const included of workspace.includedBy(path)) closure.add(included);
    }
    return closure;
  }
}

/** A typedef can change how a parameter is spelled, so their number is the second test. */
function matching(
  announced: Entity,
  overloads: readonly Entity[],
  definitions: readonly Entity[],
): Entity[] {
  const exact = definitions.filter(({ signature }) => signature === announced.signature);
  if (exact.length > 0 || !hasFlag(announced, Flag.Announced)) return exact;
  return definitions.filter(
    ({ signature, parameters }) =>
      parameters?.length === announced.parameters?.length &&
      !overloads.some((other) => hasFlag(other, Flag.Announced) && other.signature === signature),
  );
}
