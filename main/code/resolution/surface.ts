import type { Declaration } from '../extraction/declaration';
import { refersToDeclarations } from '../extraction/expression';
import type { FileFacts } from '../extraction/facts';
import { append } from './groups';

/** The name under which a container's list of members is read. */
export function memberListName(containerName: string): string {
  return `${containerName}.*`;
}

/** The names whose declarations other files could see to differ between two versions of a file. */
export function changedNames(before: FileFacts, after: FileFacts): string[] {
  if (before === after) return [];
  const [old, current] = [surfaceOf(before), surfaceOf(after)];
  return [...new Set([...old.keys(), ...current.keys()])].filter(
    (name) => old.get(name) !== current.get(name),
  );
}

const surfaces = new WeakMap<FileFacts, Map<string, string>>();

/** By name, all that other files can see of a declaration. */
export function surfaceOf(facts: FileFacts): ReadonlyMap<string, string> {
  if (!surfaces.has(facts)) surfaces.set(facts, new Surface(facts).describeAll());
  return surfaces.get(facts) as Map<string, string>;
}

/**
 * Describes what a file shows to others: the module, its members, and theirs. Locals appear only
 * where a type is inferred through them, and nothing appears by position or line, so that an edit
 * to a body seldom changes a description.
 */
class Surface {
  /** For each declaration on the surface, a name that no other there has. */
  private readonly paths = new Map<number, string>([[0, '']]);
  private readonly members = new Map<number, number[]>();
  private readonly timesUsed = new Map<string, number>();

  constructor(private readonly facts: FileFacts) {
    facts.declarations.forEach(({ owner }, index) => {
      if (owner !== undefined) append(this.members, owner, index);
    });
    this.placeMembers(0, '');
    // Other files find these by a key, even inside a function.
    facts.declarations.forEach(({ kind, package: key }, index) => {
      if (kind === 'extension' || key !== undefined) this.place(index, 'local');
    });
  }

  describeAll(): Map<string, string> {
    const descriptions = new Map<string, string>();
    const add = (name: string, text: string): void =>
      void descriptions.set(name, `${descriptions.get(name) ?? ''}${text}\n`);
    if (this.facts.declarations.length === 0) return descriptions;
    for (const [index, path] of this.paths) {
      const { name, owner } = this.declaration(index);
      add(name, `${path} ${this.describe(index)}`);
      if (owner !== undefined) add(memberListName(this.declaration(owner).name), path);
    }
    return descriptions;
  }

  private place(index: number, ownerPath: string): void {
    if (this.paths.has(index)) return;
    const shared = `${ownerPath}/${this.declaration(index).name}`;
    const count = (this.timesUsed.get(shared) ?? 0) + 1;
    this.timesUsed.set(shared, count);
    const path = `${shared}#${count}`;
    this.paths.set(index, path);
    this.placeMembers(index, path);
  }

  private placeMembers(owner: number, path: string): void {
    for (const member of this.members.get(owner) ?? []) this.place(member, path);
  }

  /** Lists all that one declaration reaches, up to the next declaration on the surface. */
  private describe(root: number): string {
    // Expressions are queued as they are; declarations as their complement.
    const queue = new Map<number, number>([[~root, 0]]);
    const numbered = (item: number): number => {
      if (!queue.has(item)) queue.set(item, queue.size);
      return queue.get(item) ?? 0;
    };
    const named = (index: number): string | number => this.paths.get(index) ?? numbered(~index);

    const parts: unknown[] = [];
    for (const item of queue.keys()) {
      if (item < 0) {
        parts.push(this.describeDeclaration(~item, numbered, named));
        continue;
      }
      const expression = this.facts.expressions[item] ?? ['unknown'];
      const refer = refersToDeclarations(expression) ? named : numbered;
      parts.push(expression.map((part) => (typeof part === 'number' ? refer(part) : part)));
    }
    return JSON.stringify(parts);
  }

  private describeDeclaration(
    index: number,
    expression: (id: number) => number,
    declaration: (index: number) => string | number,
  ): unknown[] {
    const self = this.declaration(index);
    const symbol = this.facts.symbols[self.symbol ?? -1];
    const localMembers = this.paths.has(index) ? undefined : this.members.get(index);
    // A field that is left out here would change unnoticed, so the compiler asks for each.
    const fields: Record<keyof Declaration, unknown> = {
      kind: self.kind,
      name: self.name,
      flags: self.flags,
      symbol: symbol && [symbol.key, symbol.kind],
      owner: self.owner === undefined ? null : declaration(self.owner),
      outer: self.outer === undefined ? null : declaration(self.outer),
      package: self.package,
      signature: self.signature,
      parameters: self.parameters?.map(declaration),
      values: self.values?.map(expression),
      typeParameters: self.typeParameters?.map(expression),
      bases: self.bases?.map(expression),
      spreads: self.spreads?.map(expression),
      opens: self.opens?.map(expression),
      conforms: self.conforms?.map(expression),
      proves: self.proves?.map(expression),
      receives: self.receives?.map(expression),
      text: self.text?.map(expression),
    };
    return [Object.values(fields), localMembers?.map(declaration)];
  }

  private declaration(index: number): Declaration {
    const declaration = this.facts.declarations[index];
    if (!declaration) throw new RangeError(`There is no declaration ${index}.`);
    return declaration;
  }
}
