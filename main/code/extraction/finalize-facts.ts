import type { HttpSite } from './http-sites';
import { extensionKey, Flag, hasFlag, packageMemberKey, type Declaration } from './declaration';
import type { Draft, DraftDeclaration } from './drafts';
import type { Expression } from './expression';
import { ExpressionTable } from './expression-table';
import type { Conversion, FileFacts, Use, UseKind } from './facts';
import type { FileReader } from './file-reader';
import type { NameReference } from './scope';

const ONCE_A_SYMBOL = new Set<UseKind>(['imports', 'extends', 'implements', 'uses_type']);

/** Turns a reader's drafts into facts: binds names, numbers what is reachable, drops the rest. */
export function finalizeFacts(file: FileReader): Omit<FileFacts, 'language'> {
  file.scope.dropReplacedMembers();
  const finalizer = new Finalizer();
  for (const root of file.roots) {
    finalizer.declarationId(root);
    if (hasFlag(root, Flag.Getter)) file.symbols.at(root.symbol ?? 0).isProperty = true;
  }
  const uses = finalizer.finalizeUses(file);
  const http = file.httpSites.map((site) => finalizer.finalizeHttpSite(site));
  const conversions = file.conversions.map((each) => finalizer.finalizeConversion(each));
  const declarations = finalizer.finalizeDeclarations();
  return {
    symbols: file.symbols.all,
    declarations,
    expressions: finalizer.expressions.all,
    uses,
    conversions: conversions.length > 0 ? conversions : undefined,
    http: http.length > 0 ? http : undefined,
    provides: [...new Set([...file.provides, ...sharedKeysOf(declarations)])],
    problems: file.problems,
  };
}

class Finalizer {
  readonly expressions = new ExpressionTable();
  private readonly drafts: DraftDeclaration[] = [];
  private readonly expressionIds = new Map<Draft, number>();

  declarationId(draft: DraftDeclaration): number {
    return (draft.id ??= this.drafts.push(draft) - 1);
  }

  finalizeUses({ uses, symbols }: FileReader): Use[] {
    const finalized: Use[] = [];
    const mentions = new Map<UseKind, Map<number, number>>();
    for (const [kind, draft, from, line] of uses) {
      if (kind !== 'calls' && leadsNowhere(draft)) continue;
      const expression = this.expressionId(draft);
      // Every call is a site of its own, and so is each line that may use a field.
      if (kind !== 'calls') {
        let seen = mentions.get(kind);
        if (!seen) mentions.set(kind, (seen = new Map<number, number>()));
        const key = expression * symbols.all.length + from;
        const last = seen.get(key);
        if (
          last === line ||
          (last !== undefined && (ONCE_A_SYMBOL.has(kind) || draft[0] === 'implied'))
        )
          continue;
        seen.set(key, line);
      }
      finalized.push([kind, expression, from, line]);
    }
    return finalized;
  }

  finalizeConversion([value, type, from, line]: Conversion<Draft>): Conversion {
    return [this.expressionId(value), this.expressionId(type), from, line];
  }

  finalizeHttpSite({ router, target, holes, ...site }: HttpSite<Draft>): HttpSite {
    return {
      ...site,
      router: router && this.expressionId(router),
      target: target && this.expressionId(target),
      holes: holes?.map(([hole, value]) => [hole, this.expressionId(value)]),
    };
  }

  /** Finalizing one declaration can reach more, which join the end of the list. */
  finalizeDeclarations(): Declaration[] {
    const finalized: Declaration[] = [];
    for (const draft of this.drafts) finalized.push(this.finalizeDeclaration(draft));
    return finalized;
  }

  private finalizeDeclaration(draft: DraftDeclaration): Declaration {
    for (const member of draft.members ?? []) if (member.owner) this.declarationId(member);
    return {
      kind: draft.kind,
      name: draft.name,
      flags: draft.flags,
      symbol: draft.symbol,
      owner: draft.owner && this.declarationId(draft.owner),
      outer: draft.outer && this.declarationId(draft.outer),
      package: draft.package,
      signature: draft.signature,
      parameters: draft.parameters?.map((parameter) => this.declarationId(parameter)),
      values: this.expressionList(draft.values),
      typeParameters: this.expressionList(draft.typeParameters),
      bases: this.expressionList(draft.bases),
      spreads: this.expressionList(draft.spreads),
      opens: this.expressionList(draft.opens),
      conforms: this.expressionList(draft.conforms),
      proves: this.expressionList(draft.proves),
      receives: this.expressionList(draft.receives),
      text: this.expressionList(draft.text),
    } satisfies Record<keyof Declaration, unknown>;
  }

  private expressionList(drafts: Draft[] | undefined): number[] | undefined {
    return drafts?.length ? drafts.map((draft) => this.expressionId(draft)) : undefined;
  }

  private expressionId(draft: Draft): number {
    if (draft[0] === 'reference') return (draft[1].id ??= this.number(bind(draft[1])));
    // These lead to one operand at most, so numbering them again is cheaper than remembering.
    if (draft[0] === 'member' || draft.length === 1) return this.number(draft);
    let id = this.expressionIds.get(draft);
    if (id === undefined) this.expressionIds.set(draft, (id = this.number(draft)));
    return id;
  }

  private number(draft: Draft): number {
    const parts = draft.map((part) => {
      if (typeof part === 'string') return part;
      if (Array.isArray(part)) return this.expressionId(part as Draft);
      return this.declarationId(part as DraftDeclaration);
    });
    return this.expressions.idOf(parts as Expression);
  }
}

function localsOf(reference: NameReference): DraftDeclaration[] {
  return (reference.locals ??= reference.scope.resolve(reference));
}

function bind(reference: NameReference): Draft {
  const locals = localsOf(reference);
  if (locals.length > 0) return ['declared', ...locals];
  const container = reference.scope.container();
  if (reference.space === 'type' && container.kind !== 'module') {
    return ['name', reference.name, container, 'type'];
  }
  return ['name', reference.name, container];
}

/** A mention can never make an edge when it is of a local that is no symbol and no import. */
function leadsNowhere(draft: Draft): boolean {
  if (draft[0] === 'implied' || draft[0] === 'possibly') {
    return draft[1][0] === 'optional' && hasNoOwnMembers(draft[1][1] as Draft);
  }
  if (draft[0] !== 'reference') return draft[0] === 'unknown';
  const locals = localsOf(draft[1]);
  if (locals.length === 0) return false;
  return locals.every(({ kind, symbol }) => kind !== 'alias' && symbol === undefined);
}

/** Most operands of an operator are plainly of a standard type, or of one that cannot be known. */
function hasNoOwnMembers(value: Draft, hops = 2): boolean {
  switch (value[0]) {
    case 'unknown':
    case 'nothing':
      return true;
    case 'instance': {
      const type = value[1] as Draft;
      return (type[0] === 'generic' ? (type[1] as Draft) : type)[0] === 'builtin';
    }
    case 'reference': {
      const locals = localsOf(value[1]);
      const holdsNone = ({ kind, values = [] }: DraftDeclaration): boolean =>
        (kind === 'variable' || kind === 'parameter') &&
        values.every((each) => hasNoOwnMembers(each, hops - 1));
      return hops > 0 && locals.length > 0 && locals.every(holdsNone);
    }
    default:
      return false;
  }
}

/** The keys under which other files find this one's packages and extensions. */
function* sharedKeysOf(declarations: Declaration[]): Generator<string> {
  for (const declaration of declarations) {
    if (declaration.package !== undefined) yield declaration.package;
    const owner = declarations[declaration.owner ?? -1];
    if (!owner || hasFlag(declaration, Flag.Unexported)) continue;
    if (owner.kind === 'extension') yield extensionKey(owner.name, declaration.name);
    if (owner.package !== undefined) yield packageMemberKey(owner.package, declaration.name);
  }
}
