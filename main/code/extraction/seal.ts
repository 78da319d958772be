import {
  EXPRESSION_FIELDS,
  extensionKey,
  Flag,
  hasFlag,
  packageMemberKey,
  type Declaration,
} from './declaration';
import type { Draft, DraftDeclaration } from './drafts';
import type { Expression } from './expression';
import type { FileFacts, Use } from './facts';
import type { FileReader } from './file-reader';
import type { NameReference } from './scope';

/** Turns a reader's drafts into facts: binds names, numbers what is reachable, drops the rest. */
export function seal(file: FileReader): FileFacts {
  file.scope.dropReplacedMembers();
  const sealer = new Sealer();
  for (const root of file.roots) sealer.declarationId(root);
  const uses = sealer.sealUses(file);
  const declarations = sealer.sealDeclarations();
  return {
    symbols: file.symbols.all,
    declarations,
    expressions: sealer.expressions,
    uses,
    provides: [...new Set([...file.provides, ...sharedKeysOf(declarations)])],
    problems: file.problems,
  };
}

class Sealer {
  readonly expressions: Expression[] = [];
  private readonly drafts: DraftDeclaration[] = [];
  private readonly declarationIds = new Map<DraftDeclaration, number>();
  private readonly expressionIds = new Map<Draft, number>();
  private readonly idsByContent = new Map<string, number>();

  declarationId(draft: DraftDeclaration): number {
    let id = this.declarationIds.get(draft);
    if (id === undefined) this.declarationIds.set(draft, (id = this.drafts.push(draft) - 1));
    return id;
  }

  sealUses({ uses, superseded }: FileReader): Use[] {
    const sealed: Use[] = [];
    const seen = new Set<string>();
    for (const [kind, draft, from, line] of uses) {
      if (kind === 'references' && superseded.has(draft)) continue;
      if (kind !== 'calls' && draft[0] === 'reference' && isPlainLocal(draft[1])) continue;
      const expression = this.expressionId(draft);
      // Every call is a site of its own; for the other kinds the first mention is enough.
      if (kind !== 'calls' && seen.size === seen.add(`${kind} ${expression} ${from}`).size)
        continue;
      sealed.push([kind, expression, from, line]);
    }
    return sealed;
  }

  /** Sealing one declaration can reach more, which join the end of the list. */
  sealDeclarations(): Declaration[] {
    const sealed: Declaration[] = [];
    for (const draft of this.drafts) sealed.push(this.sealDeclaration(draft));
    return sealed;
  }

  private sealDeclaration(draft: DraftDeclaration): Declaration {
    const { kind, name, flags, symbol, owner, outer, parameters } = draft;
    const sealed: Declaration = { kind, name, flags, symbol, package: draft.package };
    if (owner) sealed.owner = this.declarationId(owner);
    if (outer) sealed.outer = this.declarationId(outer);
    if (parameters) sealed.parameters = parameters.map((each) => this.declarationId(each));
    for (const field of EXPRESSION_FIELDS) {
      const drafts = draft[field];
      if (drafts?.length) sealed[field] = drafts.map((each) => this.expressionId(each));
    }
    for (const member of draft.members ?? []) if (member.owner) this.declarationId(member);
    return sealed;
  }

  private expressionId(draft: Draft): number {
    let id = this.expressionIds.get(draft);
    if (id !== undefined) return id;
    const bound = draft[0] === 'reference' ? bind(draft[1]) : draft;
    const expression = bound.map((part) => this.sealOperand(part)) as Expression;
    const content = expression.join('\0');
    id = this.idsByContent.get(content);
    if (id === undefined) {
      id = this.expressions.push(expression) - 1;
      this.idsByContent.set(content, id);
    }
    this.expressionIds.set(draft, id);
    return id;
  }

  private sealOperand(operand: unknown): string | number {
    if (typeof operand === 'string') return operand;
    if (Array.isArray(operand)) return this.expressionId(operand as Draft);
    return this.declarationId(operand as DraftDeclaration);
  }
}

function bind(reference: NameReference): Draft {
  const locals = reference.scope.resolve(reference);
  if (locals.length > 0) return ['declared', ...locals];
  return ['name', reference.name, reference.scope.container()];
}

/** Merely mentioning a local that is no symbol and no import can never make an edge. */
function isPlainLocal(reference: NameReference): boolean {
  const locals = reference.scope.resolve(reference);
  return (
    locals.length > 0 &&
    locals.every(({ kind, symbol }) => kind !== 'alias' && symbol === undefined)
  );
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
