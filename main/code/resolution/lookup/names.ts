import { Flag, hasFlag, isNamespace, packageMemberKey, SHARED } from '../../extraction/declaration';
import type { ModuleAddress } from '../../languages/language';
import type { Evaluator } from '../evaluator';
import { nearestFew, withoutFarRivals, worthComparing } from './namesakes';
import { libraryAt, preludeOf } from '../prelude';
import type { Entity, SourceFile } from '../source-file';
import {
  collect,
  definitionOf,
  EXTERNAL,
  isFunction,
  isKnown,
  MAX_OVERLOADS,
  NO_VALUES,
  UNKNOWN,
  unknownName,
  type Package,
  type Value,
  type Values,
} from '../value';

/** Where more files than this declare a name that must be unique, only the nearest are loaded. */
const MAX_RIVAL_FILES = 12;
const MAX_OFFERING_FILES = 64;

/** Finds names in scopes, modules and packages. */
export class Names {
  /** Wildcards being followed, so that a cycle of them ends. */
  private readonly following = new Map<string, Set<Entity>>();

  constructor(private readonly evaluator: Evaluator) {}

  /** A bare name: from `container` outwards, then among the language's own. */
  lookUp(name: string, container: Entity, wantsType = false): Values {
    const { file } = container;
    let guess = NO_VALUES;
    for (let scope: Entity | undefined = container; scope; scope = this.outerOf(scope)) {
      const own = this.inScope(scope, name);
      const isPassedBy = wantsType && scope.kind !== 'module' && own.every(isFunction);
      if (own.length > 0 && !isPassedBy) return own;
      const opened = this.inAny(scope, scope.opens, name);
      if (opened.some((value) => isKnown(value) && value.kind !== 'external')) return opened;
      if (guess.length === 0) guess = opened;
    }
    const builtin = this.inPrelude(name, file);
    if (builtin.length > 0) return builtin;
    if (file.language.rules.globals.has(name)) return EXTERNAL;
    return guess.some(isKnown) ? guess : unknownName(name, false);
  }

  /** What each scope from `container` outwards has under a name, for when the nearest may not fit. */
  *inEachScope(name: string, container: Entity): Generator<Values> {
    const { evaluator } = this;
    for (let scope: Entity | undefined = container; scope; scope = this.outerOf(scope)) {
      const { file, opens, package: key } = scope;
      yield this.inScope(scope, name);
      if (key !== undefined) yield this.inPackage({ kind: 'package', key, from: file }, name);
      yield collect(opens, (id) => evaluator.members.present(evaluator.evaluate(file, id), name));
    }
  }

  builtin(name: string, from: SourceFile): Values {
    const found = this.inPrelude(name, from);
    return found.length > 0 ? found : EXTERNAL;
  }

  module(specifier: string, from: SourceFile): Values {
    if (specifier.startsWith(SHARED)) return [{ kind: 'package', key: specifier, from }];
    const target = this.evaluator.workspace.locate(specifier, from);
    if (typeof target === 'object') return this.moduleAt(target, from);
    const library = libraryAt(specifier, from.language);
    if (library) return [{ kind: 'external', reach: Infinity, library }];
    return target === 'unknown' ? UNKNOWN : EXTERNAL;
  }

  /** What files offer under a shared key and a name. Of very many, only the nearest count. */
  offersOf(key: string, name: string, from: SourceFile): Entity[] {
    const { workspace } = this.evaluator;
    return nearestFew(workspace.providers(packageMemberKey(key, name)), from, MAX_OFFERING_FILES)
      .flatMap((path) => workspace.source(path)?.containersOf(key) ?? [])
      .flatMap((container) => workspace.membersNamed(container, name));
  }

  /** A member of a module or namespace, as other files see it. */
  exportOf(container: Entity, name: string): Values {
    const { file } = container;
    const own =
      container.package === undefined
        ? this.declaredIn(container, name, Flag.Unexported)
        : this.inPackage({ kind: 'package', key: container.package, from: file }, name);
    if (own.some(isKnown)) return own;

    const isModule = container.kind === 'module';
    const submodule = isModule ? this.submodule({ file: file.path }, name, file) : NO_VALUES;
    if (submodule.length > 0) return submodule;
    return own.length > 0 ? own : this.inAny(container, container.spreads, name);
  }

  inPackage({ key, from }: Package, name: string): Values {
    const { workspace, linkage } = this.evaluator;
    if (key.startsWith(SHARED)) return this.evaluator.expose(this.offersOf(key, name, from));
    if (from.language.rules.linksByInclusion) {
      const nested = this.submodule({ package: key }, name, from);
      return nested.length > 0 ? nested : linkage.visibleIn(key, name, from);
    }
    const { namesAreUnique } = from.language.rules;
    const paths = workspace.providers(packageMemberKey(key, name));
    const limit = namesAreUnique ? MAX_RIVAL_FILES : MAX_OVERLOADS;
    const found = collect(worthComparing(paths, from, limit), (path) =>
      collect(workspace.source(path)?.containersOf(key), (container) =>
        this.declaredIn(container, name, Flag.Unexported),
      ),
    );
    if (found.length === 0) return this.submodule({ package: key }, name, from);
    return namesAreUnique ? withoutFarRivals(found, from) : found;
  }

  /** The first of these containers to have the name wins; a library's is only a last guess. */
  inAny(owner: Entity, containers: readonly number[] | undefined, name: string): Values {
    const { file } = owner;
    if (!containers || file.language.rules.wildcardSkips?.(name)) return NO_VALUES;
    let followed = this.following.get(name);
    if (followed?.has(owner)) return NO_VALUES;
    const outermost = !followed;
    if (!followed) this.following.set(name, (followed = new Set()));
    followed.add(owner);

    let best = NO_VALUES;
    for (const id of containers) {
      const container = this.evaluator.evaluate(file, id);
      const found = this.evaluator
        .bounded(() => this.evaluator.members.seek(container, name))
        .filter((value) => !isPackageInside(value, container));
      if (found.some((value) => isKnown(value) && value.kind !== 'external')) {
        best = found;
        break;
      }
      if (found.length > 0 && best[0]?.kind !== 'unknown') best = found;
    }
    if (outermost) this.following.delete(name);
    return best;
  }

  private inScope(scope: Entity, name: string): Values {
    if (!isNamespace(scope.kind)) {
      const { members, hierarchy } = this.evaluator;
      return members.present(hierarchy.receiverIn(scope, 'self'), name);
    }
    const own = this.declaredIn(scope, name, Flag.ExportOnly);
    if (scope.package === undefined) return own;
    // What the file keeps to itself hides the package's; what it shares may have overloads there.
    const shared = this.declaredIn(scope, name, Flag.Unexported).length > 0;
    if (own.length > 0 && !shared) return own;
    return this.inPackage({ kind: 'package', key: scope.package, from: scope.file }, name);
  }

  private declaredIn(container: Entity, name: string, hidden: Flag): Values {
    const entities = this.evaluator.workspace.membersNamed(container, name);
    if (entities.length === 0) return NO_VALUES;
    const found = this.evaluator.expose(entities.filter((entity) => !hasFlag(entity, hidden)));
    // An import that leads nowhere still hides whatever else has its name.
    const hides = found.length === 0 && entities.some((entity) => !hasFlag(entity, hidden));
    return hides ? unknownName(name, false) : found;
  }

  private inPrelude(name: string, from: SourceFile): Values {
    const prelude = preludeOf(from.language);
    return this.evaluator.expose(prelude.membersNamed(prelude.entity(0), name));
  }

  private submodule(parent: ModuleAddress, name: string, from: SourceFile): Values {
    const address = from.language.rules.submodule?.(parent, name, this.evaluator.workspace);
    return address ? this.moduleAt(address, from) : NO_VALUES;
  }

  private moduleAt(address: ModuleAddress, from: SourceFile): Values {
    if ('package' in address) return [{ kind: 'package', key: address.package, from }];
    const { workspace } = this.evaluator;
    const file = workspace.source(address.file);
    return file ? [definitionOf(workspace.entity(file, 0))] : EXTERNAL;
  }

  private outerOf({ file, outer }: Entity): Entity | undefined {
    return outer === undefined ? undefined : this.evaluator.workspace.entity(file, outer);
  }
}

/** Opening a package with a dotted name brings in its types, but not the packages below it. */
function isPackageInside(value: Value, opened: Values): boolean {
  return (
    value.kind === 'package' &&
    opened.some((each) => each.kind === 'package' && value.key.startsWith(`${each.key}.`))
  );
}
