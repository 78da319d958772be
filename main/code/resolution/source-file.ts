import type { Declaration } from '../extraction/declaration';
import type { Expression } from '../extraction/expression';
import type { FileFacts } from '../extraction/facts';
import type { SourceLanguage } from '../languages/language';
import { append } from './groups';
import { readOf } from './reads';

/** A declaration together with its file. There is one of each, so they compare by identity. */
export interface Entity extends Declaration {
  file: SourceFile;
}

const NO_ENTITIES: readonly Entity[] = [];

/** One file's facts, indexed for look-ups. Asking here notes no read: `Workspace` does that. */
export class SourceFile {
  readonly read: number;
  readonly entities: Entity[];
  /** The workspace's turn in which it was last asked for. */
  usedAt = 0;
  private readonly members = new Map<Entity, Map<string, Entity[]>>();
  private readonly containers = new Map<string, Entity[]>();
  private readonly extensions = new Map<string, Entity[]>();

  constructor(
    readonly path: string,
    readonly facts: FileFacts,
    readonly language: SourceLanguage,
  ) {
    this.read = readOf.file(path);
    this.entities = facts.declarations.map((declaration) => entityOf(declaration, this));
    for (const entity of this.entities) {
      if (entity.package !== undefined) append(this.containers, entity.package, entity);
      if (entity.kind === 'extension') append(this.extensions, entity.name, entity);
      if (entity.owner === undefined) continue;
      const owner = this.entity(entity.owner);
      let byName = this.members.get(owner);
      if (!byName) this.members.set(owner, (byName = new Map<string, Entity[]>()));
      append(byName, entity.name, entity);
    }
  }

  /** About what it takes in memory. */
  get bytes(): number {
    const { expressions, uses, symbols, declarations } = this.facts;
    return (
      100 * (expressions.length + uses.length) + 250 * symbols.length + 500 * declarations.length
    );
  }

  entity(index: number): Entity {
    const entity = this.entities[index];
    if (!entity) throw new RangeError(`${this.path} has no declaration ${index}.`);
    return entity;
  }

  expression(id: number): Expression {
    return this.facts.expressions[id] ?? ['unknown'];
  }

  membersNamed(owner: Entity, name: string): readonly Entity[] {
    return this.members.get(owner)?.get(name) ?? NO_ENTITIES;
  }

  memberNames(owner: Entity): string[] {
    return [...(this.members.get(owner)?.keys() ?? [])];
  }

  /** The declarations through which this file adds to a package, or to a type in parts. */
  containersOf(packageKey: string): readonly Entity[] {
    return this.containers.get(packageKey) ?? NO_ENTITIES;
  }

  extensionsNamed(typeName: string): readonly Entity[] {
    return this.extensions.get(typeName) ?? NO_ENTITIES;
  }
}

/** Naming every field gives all entities one shape, which V8 reads several times faster. */
function entityOf(declaration: Declaration, file: SourceFile): Entity {
  return {
    file,
    kind: declaration.kind,
    name: declaration.name,
    flags: declaration.flags,
    symbol: declaration.symbol,
    owner: declaration.owner,
    outer: declaration.outer,
    package: declaration.package,
    signature: declaration.signature,
    values: declaration.values,
    parameters: declaration.parameters,
    typeParameters: declaration.typeParameters,
    bases: declaration.bases,
    spreads: declaration.spreads,
    opens: declaration.opens,
    conforms: declaration.conforms,
    proves: declaration.proves,
    receives: declaration.receives,
    text: declaration.text,
  } satisfies Record<keyof Entity, unknown>;
}
