import { isNamespace } from '../../extraction/declaration';
import type { SymbolFact, Use } from '../../extraction/facts';
import { EDGE_KINDS, type EdgeKind } from '../../model';
import { CallTargets } from './call-targets';
import { holdsValue, type Evaluator } from '../evaluator';
import type { Link, UnresolvedCall } from '../links';
import { MethodSets } from './method-sets';
import { overriddenBy } from './overrides';
import { withoutOverridden } from '../calls/signatures';
import type { Entity, SourceFile } from '../source-file';
import { isOverload, type Values } from '../value';

/** Turns one file's uses into edges. */
export class Linker {
  private readonly edges: Link[] = [];
  private readonly unresolved: UnresolvedCall[] = [];
  /** For each target, the sources and kinds that already link to it. */
  private readonly linked = new Map<SymbolFact, Set<number>>();

  constructor(
    private readonly file: SourceFile,
    private readonly evaluator: Evaluator,
  ) {}

  link(): { edges: Link[]; unresolved: UnresolvedCall[] } {
    this.file.facts.uses.forEach((use, site) => {
      this.evaluator.beginUse();
      if (use[0] === 'calls') this.linkCall(use, site);
      else if (this.file.expression(use[1])[0] === 'conformance') this.linkConformance(use);
      else this.linkUse(use);
    });
    for (const entity of this.file.entities) this.linkOverrides(entity);
    if (this.file.language.rules.isStructural) this.linkByStructure();
    return { edges: this.edges, unresolved: this.unresolved };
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

  private linkUse([kind, id, from, line]: Use): void {
    const { rules } = this.file.language;
    let targets = this.targetsOf(kind, id);
    const overloads = rules.namesAreUnique ? targets.filter(isOverload) : [];
    if (overloads.length > 1) targets = withoutOverridden(overloads, this.evaluator);
    const confirmed = overloads.length < 2 || targets.length === 1 || kind === 'imports';

    for (const value of targets) {
      if (value.kind === 'package' && kind === 'imports') this.linkPackage(value.key, from, line);
      if (value.kind !== 'definition') continue;
      const { entity } = value;
      if (isNamespace(entity.kind) && kind !== 'imports') continue;
      const isBaseClass = rules.mixesBases && kind === 'implements' && entity.kind === 'class';
      this.addToDefinitions(isBaseClass ? 'extends' : kind, from, entity, line, confirmed);
    }
  }

  /** The edge starts at the type, which may be declared in another file. */
  private linkConformance([kind, id, , line]: Use): void {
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

  private targetsOf(kind: Use[0], id: number): Values {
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
    if (method.symbol === undefined || symbol?.kind !== 'method') return;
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

  /** A call is an edge for each site; any other kind links two symbols once. */
  private add(
    kind: EdgeKind,
    from: number,
    { file, symbol }: Entity,
    line: number,
    confirmed = true,
    site = -1,
  ): void {
    if (symbol === undefined) return;
    if (kind !== 'calls' && file === this.file && symbol === from) return;
    const target = file.facts.symbols[symbol] as SymbolFact;
    let sources = this.linked.get(target);
    if (!sources) this.linked.set(target, (sources = new Set()));
    const source = (kind === 'calls' ? site : from) * EDGE_KINDS.length + EDGE_KINDS.indexOf(kind);
    if (sources.size === sources.add(source).size) return;
    const to = { path: file.path, symbol };
    this.edges.push({ from: { path: this.file.path, symbol: from }, to, kind, line, confirmed });
  }
}
