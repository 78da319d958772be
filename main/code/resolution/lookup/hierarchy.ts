import { CONFORMED, extensionKey, PREPENDED } from '../../extraction/declaration';
import { allNearestTo } from '../../languages/paths';
import type { Evaluator } from '../evaluator';
import { worthComparing } from './namesakes';
import { isStandard } from '../prelude';
import type { Entity } from '../source-file';
import { collect, compose, type Bindings, type Instance, type Values } from '../value';

export interface Ancestor {
  entity: Entity;
  /** Its type arguments, in terms of the type that inherits from it. */
  bindings?: Bindings;
  /** How many steps of inheritance away it is. */
  distance?: number;
}

export interface Lineage {
  /** The type itself, then its ancestors in the order in which they are searched. */
  types: Ancestor[];
  /** How many of them are the type itself, which may be declared in parts. */
  parts: number;
  /** Whether it also inherits from a library, whose members are not listed anywhere. */
  hasExternalBase: boolean;
}

const MAX_ANCESTORS = 64;
/** A name with more parts than this is shared by many programs rather than by one type. */
const MAX_PARTS = 100;

/** Knows what types inherit from, and what adds to them from elsewhere. */
export class Hierarchy {
  private readonly lineages = new Map<Entity, Lineage>();
  private readonly parts = new Map<Entity, Entity[]>();

  constructor(private readonly evaluator: Evaluator) {}

  lineageOf(entity: Entity): Lineage {
    let lineage = this.lineages.get(entity);
    if (lineage) return lineage;
    // A cycle of inheritance, or a base that is looked up inside the type, meets this first.
    lineage = { types: [{ entity }], parts: 1, hasExternalBase: isStandard(entity) };
    this.lineages.set(entity, lineage);
    const isOpen = entity.package !== undefined || entity.file.language.rules.extensionsConform;
    if (!entity.bases && !isOpen) return lineage;

    const inherited: Ancestor[] = [];
    let { hasExternalBase } = lineage;
    for (const base of this.basesOf(entity)) {
      if (base.kind === 'external') hasExternalBase = true;
      if (base.kind !== 'instance') continue;
      this.evaluator.bounded(() => {
        const above = this.lineageOf(base.entity);
        hasExternalBase ||= above.hasExternalBase;
        for (const { entity, bindings, distance = 0 } of above.types) {
          inherited.push({
            entity,
            bindings: compose(bindings, base.bindings),
            distance: distance + 1,
          });
        }
        return [];
      });
    }
    const order = entity.file.language.rules.isStructural ? nearestFirst : keepingLast;
    const own = this.partsOf(entity);
    const parts = [...this.prependedTo(own), ...own].map((part) => ({ entity: part }));
    const types = [...parts, ...order(inherited, entity).slice(0, MAX_ANCESTORS)];
    lineage = { types, parts: parts.length, hasExternalBase };
    this.lineages.set(entity, lineage);
    return lineage;
  }

  /** Instances of the types from which it inherits directly. */
  basesOf(type: Entity): Values {
    const { evaluator } = this;
    const declared = collect(this.partsOf(type), (part) =>
      evaluator.evaluateAll(part.file, part.bases),
    );
    if (!type.file.language.rules.extensionsConform) return declared;
    const added = evaluator.members.declaredBy(type, CONFORMED);
    return [...declared, ...collect(added, (each) => evaluator.contentsOf(each))];
  }

  private prependedTo(parts: Entity[]): Entity[] {
    const { evaluator } = this;
    return parts
      .flatMap((part) => (part.package ? evaluator.workspace.membersNamed(part, PREPENDED) : []))
      .flatMap((each) => evaluator.contentsOf(each))
      .flatMap((mixin) => (mixin.kind === 'instance' ? this.partsOf(mixin.entity) : []))
      .reverse();
  }

  /** The type, then the other declarations that share its `package` key, as partial classes do. */
  partsOf(type: Entity): Entity[] {
    if (type.package === undefined) return [type];
    let parts = this.parts.get(type);
    if (parts) return parts;
    const { workspace } = this.evaluator;
    const key = type.package;
    const paths = workspace.providers(key);
    const near = paths.length > MAX_PARTS ? allNearestTo(type.file.path, paths) : paths;
    const others = near.slice(0, MAX_PARTS).flatMap((path) => {
      const file = workspace.source(path);
      if (!file) return [];
      workspace.note(file, type.name);
      return file.containersOf(key).slice(0, MAX_PARTS);
    });
    this.parts.set(type, (parts = [type, ...others.filter((part) => part !== type)]));
    return parts;
  }

  /** `instance` seen as one of its ancestors, if it has that one. */
  viewAs(instance: Instance, ancestor: Entity): Ancestor | undefined {
    const found = this.lineageOf(instance.entity).types.find(({ entity }) => entity === ancestor);
    return found && { entity: ancestor, bindings: compose(found.bindings, instance.bindings) };
  }

  /** What `self` or `super` is in the code of a type or of an extension to one. */
  receiverIn(type: Entity, role: 'self' | 'super'): Values {
    if (type.kind !== 'extension') return [{ kind: 'instance', entity: type, role }];
    return collect(this.evaluator.contentsOf(type), (extended) => [
      extended.kind === 'instance' ? { ...extended, role } : extended,
    ]);
  }

  /** The extensions, in any file, that give `type` a member of this name. */
  extensionsOf(type: Entity, name: string): Entity[] {
    const { workspace } = this.evaluator;
    const paths = workspace.providers(extensionKey(type.name, name));
    if (paths.length === 0) return [];
    return worthComparing(paths, type.file, MAX_PARTS)
      .flatMap((path) => workspace.source(path)?.extensionsNamed(type.name) ?? [])
      .filter((extension) => {
        workspace.note(extension.file, extension.name);
        const extended = this.evaluator.contentsOf(extension);
        return extended.some((value) => value.kind === 'instance' && value.entity === type);
      });
  }
}

/** A base that two parents share comes after both, as in Python's resolution order. */
function keepingLast(ancestors: Ancestor[], self: Entity): Ancestor[] {
  const seen = new Set([self]);
  return ancestors
    .toReversed()
    .filter(({ entity }) => !seen.has(entity) && seen.add(entity))
    .reverse();
}

function nearestFirst(ancestors: Ancestor[], self: Entity): Ancestor[] {
  const sorted = ancestors.toSorted((a, b) => (a.distance ?? 0) - (b.distance ?? 0));
  return keepingLast(sorted.reverse(), self).reverse();
}
