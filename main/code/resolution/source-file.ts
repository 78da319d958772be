import type { Declaration } from '../extraction/declaration';
import type { Expression } from '../extraction/expression';
import type { FileFacts } from '../extraction/facts';
import type { SourceLanguage } from '../languages/language';
import { readOf } from './reads';

/** A declaration together with its file. There is one of each, so they compare by identity. */
export interface Entity extends Declaration {
  file: SourceFile;
}

const NO_ENTITIES: readonly Entity[] = [];

/** One file's facts, indexed for look-ups. */
export class SourceFile {
  readonly read: number;
  readonly entities: Entity[];
  private readonly members = new Map<Entity, Map<string, Entity[]>>();
  private shared: Entity[] | undefined;

  constructor(
    readonly path: string,
    readonly facts: FileFacts,
    readonly language: SourceLanguage,
  ) {
    this.read = readOf.file(path);
    this.entities = facts.declarations.map((declaration) => entityOf(declaration, this));
    for (const entity of this.entities) {
      if (entity.owner === undefined) continue;
      const owner = this.entity(entity.owner);
      let byName = this.members.get(owner);
      if (!byName) this.members.set(owner, (byName = new Map<string, Entity[]>()));
      const namesakes = byName.get(entity.name);
      if (namesakes) namesakes.push(entity);
      else byName.set(entity.name, [entity]);
    }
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

  /** The declarations through which this file adds to packages and to types from elsewhere. */
  sharedContainers(): Entity[] {
    return (this.shared ??= [...this.members.keys()].filter(
      (owner) => owner.package !== undefined || owner.kind === 'extension',
    ));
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
  };
}
