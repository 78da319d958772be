import { Flag, hasFlag, isNamespace } from '../../extraction/declaration';
import type { SymbolFact, Use } from '../../extraction/facts';
import { EDGE_KINDS, type EdgeKind } from '../../model';
import { CallTargets } from './call-targets';
import { holdsValue, type Evaluator } from '../evaluator';
import type { FileLinks, Link, UnresolvedAccess, UnresolvedCall } from '../links';
import { listenersOf } from './listeners';
import { MethodSets } from './method-sets';
import { overriddenBy } from './overrides';
import { comesFromLibrary, receiverNameOf } from './receivers';
import { withoutOverridden } from '../calls/signatures';
import type { Entity, SourceFile } from '../source-file';
import { isOverload, type Values } from '../value';

const EDGES_TO_FIELDS: ReadonlySet<EdgeKind> = new Set(['writes', 'imports', 'overrides']);

/** Turns one file's uses into edges. */
export class Linker {
  private readonly edges: Link[] = [];
  private readonly unresolved: UnresolvedCall[] = [];
  private readonly accesses: UnresolvedAccess[] = [];
  /** For each target, the sources and kinds that already link to it. */
  private readonly linked = new Map<SymbolFact, Set<number>>();

  constructor(
    private readonly file: SourceFile,
    private readonly evaluator: Evaluator,
  ) {}

  link(): Pick<FileLinks, 'edges' | 'unresolved' | 'accesses'> {
    this.file.facts.uses.forEach((use, site) => {
      this.evaluator.beginUse();
      const [kind] = use;
      const [operator] = this.file.expression(use[1]);
      if (kind === 'calls') this.linkCall(use, site);
      else if (kind === 'reads' || kind === 'writes') this.linkAccess(kind, use);
      else if (kind === 'assigns') this.linkUse('references', use);
      else if (operator === 'conformance') this.linkConformance(kind, use);
      else if (operator === 'implied' || operator === 'possibly') this.linkImplied(kind, use);
      else this.linkUse(kind, use);
    });
    for (const entity of this.file.entities) this.linkOverrides(entity);
    if (this.file.language.rules.isStructural) this.linkByStructure();
    return { edges: this.edges, unresolved: this.unresolved, accesses: this.accesses };
  }

  private linkCall([, id, from, line]: Use, site: number): void {
    const { file, evaluator } = this;
    const targets = new CallTargets(evaluator.calls.siteOf(file, file.expression(id)), evaluator);
    for (const { entity, confirmed } of targets.called) {
      this.add('calls', from, entity, line, confirmed, site);
    }
    for (const entity of targets.passed) this.add('references', from, entity, line);

    const first = this.unresolved.length;
    for (const { name, hasReceiver = false } of targets.unresolved) {
      // Names in brackets are protocols, which no symbol has.
      if (name === undefined || name.startsWith('[')) continue;
      if (this.unresolved.slice(first).some((other) => other.name === name)) continue;
      this.unresolved.push({ from, name, line, hasReceiver });
    }
  }

  private linkAccess(kind: 'reads' | 'writes', use: Use): void {
    const [, id, from, line] = use;
    const found = this.evaluator.findValue(this.file, id);
    const fields = found.flatMap((value) =>
      value.kind === 'definition' && isData(value.entity) ? [value.entity] : [],
    );
    // A union's sides are all read. A key or a setting means just one of its namesakes.
    const isChoice = this.file.expression(id)[0] === 'optional';
    const confirmed = !isChoice || new Set(fields.map(symbolOf)).size === 1;
    for (const field of fields) this.add(kind, from, field, line, confirmed);
    this.noteUnresolved(found, use);
  }

  private noteUnresolved(found: Values, [use, id, from, line]: Use): void {
    const value = found.find((each) => each.kind === 'unknown');
    if (!value?.hasReceiver || !value.name || !/^[\p{L}_$#]/u.test(value.name)) return;
    const { librariesAreClosed } = this.file.language.rules;
    if (librariesAreClosed && comesFromLibrary(this.file, id, this.evaluator)) return;
    const kind = use === 'writes' || use === 'assigns' ? 'writes' : 'reads';
    const receiver = receiverNameOf(this.file, id);
    this.accesses.push({ from, name: value.name, line, kind, receiver });
  }

  private linkUse(kind: EdgeKind, use: Use): void {
    const [, id, from, line] = use;
    const { rules } = this.file.language;
    let targets = this.targetsOf(kind, id);
    if (kind === 'references') this.noteUnresolved(targets, use);
    const overloads = rules.namesAreUnique ? targets.filter(isOverload) : [];
    if (overloads.length > 1) targets = withoutOverridden(overloads, this.evaluator);
    const confirmed = overloads.length < 2 || targets.length === 1 || kind === 'imports';

    for (const value of targets) {
      if (value.kind === 'package' && kind === 'imports') this.linkPackage(value.key, from, line);
      if (value.kind !== 'definition') continue;
      const { entity } = value;
      if (isNamespace(entity.kind) && kind !== 'imports') continue;
      const isBaseClass = rules.mixesBases && kind === 'implements' && entity.kind === 'class';
      const isWrite = use[0] === 'assigns' && hasFlag(entity, Flag.Field);
      const edge = isBaseClass ? 'extends' : isWrite ? 'writes' : kind;
      this.addToDefinitions(edge, from, entity, line, confirmed);
    }
  }

  private linkImplied(kind: EdgeKind, [, id, from, line]: Use): void {
    const { file, evaluator } = this;
    const [operator, operand] = file.expression(id);
    const inner = file.expression(operand as number);
    if (inner[0] === 'sent') {
      for (const { entity, confirmed } of listenersOf(
        file,
        inner,
        operator === 'implied',
        evaluator,
      )) {
        this.addToDefinitions(kind, from, entity, line, confirmed);
      }
      return;
    }
    const site = inner[0] === 'call' ? evaluator.calls.siteOf(file, inner) : undefined;
    const targets = site
      ? evaluator.calls.callablesOf(evaluator.evaluate(file, site.callee), site)
      : evaluator.findValue(file, id);
    const confirmed = operator === 'implied' && targets.filter(isOverload).length < 2;
    for (const target of targets) {
      if (target.kind !== 'definition' || isNamespace(target.entity.kind)) continue;
      this.addToDefinitions(kind, from, target.entity, line, confirmed);
    }
  }

  /** The edge starts at the type, which may be declared in another file. */
  private linkConformance(kind: EdgeKind, [, id, , line]: Use): void {
    const { file, evaluator } = this;
    const [from, to] = (file.expression(id).slice(1) as number[]).map((operand) => {
      const [type] = evaluator.evaluate(file, operand);
      if (type?.kind !== 'instance' || type.entity.symbol === undefined) return undefined;
      return { path: type.entity.file.path, symbol: type.entity.symbol };
    });
    if (from && to) this.edges.push({ from, to, kind, line, confirmed: true });
  }

  private linkPackage(key: string, from: number, line: number): void {
    const { workspace } = this.evaluator;
    for (const path of this.file.language.rules.filesOf?.(key, workspace) ?? []) {
      const file = workspace.source(path);
      if (file) this.add('imports', from, file.entity(0), line);
    }
  }

  private linkByStructure(): void {
    const { file } = this;
    for (const { kind, from, to, confirmed } of new MethodSets(this.evaluator).linksOf(file)) {
      const symbol = file.facts.symbols[from.symbol ?? -1];
      if (symbol) this.add(kind, from.symbol ?? 0, to, symbol.startLine, confirmed);
    }
  }

  private targetsOf(kind: EdgeKind, id: number): Values {
    const { file, evaluator } = this;
    if (kind === 'imports') return evaluator.find(file, id);
    if (kind === 'references') return evaluator.findValue(file, id);
    const types = evaluator.findType(file, id);
    if (kind === 'uses_type') return types;
    // A base may be held in a variable, whose class is the better target when it is known.
    return types.flatMap((type) => {
      if (type.kind !== 'definition' || !holdsValue(type.entity)) return [type];
      const classes = evaluator.read([type]).filter((held) => {
        return held.kind === 'definition' && held.entity.symbol !== undefined;
      });
      return classes.length > 0 ? classes : [type];
    });
  }

  private linkOverrides(method: Entity): void {
    const symbol = this.file.facts.symbols[method.symbol ?? -1];
    if (method.symbol === undefined || !symbol) return;
    if (symbol.kind !== 'method' && symbol.kind !== 'field') return;
    this.evaluator.beginUse();
    const announced = this.evaluator.linkage.announcementOf(method);
    if (announced) this.add('references', method.symbol, announced, symbol.startLine);
    for (const overridden of overriddenBy(announced ?? method, this.evaluator)) {
      this.addToDefinitions('overrides', method.symbol, overridden, symbol.startLine);
    }
  }

  private addToDefinitions(
    kind: EdgeKind,
    from: number,
    target: Entity,
    line: number,
    confirmed = true,
  ): void {
    const { entities, isCertain } = this.evaluator.linkage.definitionsOf(target, this.file);
    for (const entity of entities) this.add(kind, from, entity, line, confirmed && isCertain);
  }

  /** A call is an edge for each site, and a use of a field for each line. Others link once. */
  private add(
    kind: EdgeKind,
    from: number,
    entity: Entity,
    line: number,
    confirmed = true,
    site = -1,
  ): void {
    const { file, symbol } = entity;
    if (symbol === undefined) return;
    if (hasFlag(entity, Flag.Field) && !EDGES_TO_FIELDS.has(kind)) kind = 'reads';
    if (kind !== 'calls' && file === this.file && symbol === from) return;
    const target = file.facts.symbols[symbol] as SymbolFact;
    let sources = this.linked.get(target);
    if (!sources) this.linked.set(target, (sources = new Set()));
    const isByLine =
      kind === 'reads' ||
      kind === 'writes' ||
      (kind === 'references' && hasFlag(entity, Flag.Getter));
    const place = isByLine ? line * this.file.facts.symbols.length + from : from;
    const source = (kind === 'calls' ? site : place) * EDGE_KINDS.length + EDGE_KINDS.indexOf(kind);
    if (sources.size === sources.add(source).size) return;
    const to = { path: file.path, symbol };
    this.edges.push({ from: { path: this.file.path, symbol: from }, to, kind, line, confirmed });
  }
}

/** A variable that holds a function is that function's symbol. */
function isData(entity: Entity): boolean {
  if (hasFlag(entity, Flag.Field | Flag.Getter)) return true;
  const kind = symbolOf(entity)?.kind;
  return kind === 'constant' || kind === 'variable';
}

function symbolOf({ file, symbol = -1 }: Entity): SymbolFact | undefined {
  return file.facts.symbols[symbol];
}
