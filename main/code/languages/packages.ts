import type { ResolutionRules } from './rules';
import { Flag } from '../extraction/declaration';
import {
  addMember,
  draftDeclaration,
  type Draft,
  type DraftDeclaration,
} from '../extraction/drafts';
import type { FileReader } from '../extraction/file-reader';
import { Scope } from '../extraction/scope';

/** Packages or namespaces that are found by their dotted names, wherever their files lie. */
export class Packages {
  constructor(private readonly family: string) {}

  /** A specifier lists full names, separated by spaces. The first that the project has is meant. */
  readonly locate: ResolutionRules['locate'] = (specifier, _from, project) => {
    const keys = specifier.split(' ').map((name) => this.keyOf(name));
    const key = keys.find((each) => project.hasKey(each));
    return key === undefined ? 'external' : { package: key };
  };

  readonly submodule: ResolutionRules['submodule'] = (parent, name, project) => {
    if (!('package' in parent)) return undefined;
    const key = parent.package === this.keyOf('') ? this.keyOf(name) : `${parent.package}.${name}`;
    return project.hasKey(key) ? { package: key } : undefined;
  };

  keyOf(name: string): string {
    return `${this.family}:${name}`;
  }

  /** Shares the container's members under this name, and makes the packages above it known. */
  join(file: FileReader, container: DraftDeclaration, path: readonly string[]): void {
    container.package = this.keyOf(path.join('.'));
    file.provides.push(...path.map((_, length) => this.keyOf(path.slice(0, length).join('.'))));
  }

  /** From here on, the file declares things in this namespace. */
  enter(file: FileReader, path: readonly string[]): void {
    const hidden = Flag.Unexported | Flag.ExportOnly;
    const namespace = addMember(file.module, draftDeclaration('namespace', '', hidden));
    namespace.outer = file.scope.container();
    this.join(file, namespace, path);
    file.scope = new Scope('container', file.scope, namespace);
  }
}

/** Binds an imported name for this file alone. */
export function declareImport(file: FileReader, name: string, target: Draft): void {
  const alias = file.declare('alias', name);
  alias.flags = Flag.Unexported;
  alias.values = [target];
}

/** Makes the members of `target` visible by their bare names. */
export function openInScope(file: FileReader, target: Draft): void {
  (file.scope.container().opens ??= []).push(target);
}

/** What an extension function is declared as, so that a plain call never finds it. */
export function extensionName(name: string): string {
  return `+${name}`;
}
