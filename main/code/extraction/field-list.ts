import { Flag, hasFlag } from './declaration';
import type { DraftDeclaration } from './drafts';
import type { SymbolList, SymbolSource } from './symbol-list';

export interface FieldSource extends Omit<SymbolSource, 'kind'> {
  kind?: 'field' | 'enum_member';
  /** Whose symbol holds it, where that is not the declaration's owner. */
  holder?: Pick<DraftDeclaration, 'symbol' | 'members'>;
  /** Of the places that declare or assign one field, the first with the lowest rank defines it. */
  rank?: number;
}

/**
 * The fields of one file. They become symbols after all else, so that a method keeps its id beside
 * a field of its name, and so that leaving them out of a list moves no other symbol.
 */
export class FieldList {
  readonly found: [DraftDeclaration, FieldSource][] = [];
  private readonly accessors: [accessor: DraftDeclaration, field: DraftDeclaration][] = [];

  add(declaration: DraftDeclaration, source: FieldSource): void {
    source.holder ??= declaration.owner;
    if (source.name !== '' && source.name !== '_') this.found.push([declaration, source]);
  }

  /** Using a method that the compiler writes for a field is using the field. */
  addAccessor(accessor: DraftDeclaration, field: DraftDeclaration): void {
    this.accessors.push([accessor, field]);
  }

  addTo(symbols: SymbolList): void {
    const methods = new Map<unknown, Set<string>>();
    const defined = new Map<string, number>();
    this.found.sort(([, a], [, b]) => (a.rank ?? 0) - (b.rank ?? 0));
    for (const [declaration, source] of this.found) {
      const { holder, kind = 'field', exported = true } = source;
      // A type without a name has no symbols.
      if (holder?.symbol === undefined) continue;
      if (!methods.has(holder)) methods.set(holder, methodNamesOf(holder.members));
      // Assigning to a property, or binding a method, makes no field.
      if (methods.get(holder)?.has(declaration.name)) continue;

      const key = `${holder.symbol} ${source.qualifier} ${declaration.name} ${hasFlag(declaration, Flag.Static)}`;
      let symbol = declaration.symbol ?? defined.get(key);
      if (symbol === undefined) {
        source.exported = exported && symbols.at(holder.symbol).exported;
        symbol = symbols.add(Object.assign(source, { kind }), holder.symbol);
        defined.set(key, symbol);
      }
      declaration.symbol = symbol;
      declaration.flags |= Flag.Field;
    }
    for (const [accessor, { symbol }] of this.accessors) {
      accessor.symbol = symbol;
      accessor.flags |= Flag.Field;
    }
  }
}

function methodNamesOf(members: DraftDeclaration[] = []): Set<string> {
  return new Set(members.filter(({ kind }) => kind === 'function').map(({ name }) => name));
}
