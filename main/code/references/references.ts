import { groupBy } from '../../platform/collections';
import type { Work } from '../../platform/slices';
import { innermostAt } from '../graph/naming/symbol-names';
import type { FileNode, Graph, Node } from '../graph/reading/graph';
import {
  accessesLike,
  fieldGuessesFor,
  type UnresolvedAccess,
} from '../graph/reading/possible-accesses';
import { constructorsOf } from '../graph/reading/steps';
import type { Reference, ReferenceRole } from '../graph/results';
import { languageOf, languageWithId } from '../languages';
import type { EdgeKind } from '../model';
import { around, type FileText, type Occurrence, type OccurrenceFinder } from './occurrences';
import { renamedTogether } from './renamed-together';
import { LIKELIHOOD, likelihoodOf, mayMean, qualifierOf } from './spelling';

export interface FoundReference extends Reference {
  isTest: boolean;
  /** Set for a mention, which no edge or unresolved call explains. */
  likelihood?: number;
}

type Verdict = Pick<FoundReference, 'role' | 'certainty' | 'likelihood'>;

interface Site {
  line: number;
  /** Null for an unresolved call. */
  target: number | null;
  kind: EdgeKind;
  confirmed: boolean;
}

type SiteRow = [
  file: number,
  line: number,
  target: number | null,
  kind: EdgeKind,
  confirmed: number,
];

const ROLES: Partial<Record<EdgeKind, ReferenceRole>> = {
  calls: 'call',
  writes: 'write',
  imports: 'import',
  extends: 'type',
  implements: 'type',
  uses_type: 'type',
};

const ASSIGNED = /^\s*([-+*/|&^%?]{0,2}=(?![=>])|\+\+|--)/;

const SITES = `
  SELECT edges.file_id, line, target_id, edges.kind, confirmed
  FROM symbols CROSS JOIN edges ON target_id = symbols.id
  WHERE checkout_id = @id AND name = @name COLLATE NOCASE AND name = @name AND edges.kind <> 'overrides'
  UNION ALL
  SELECT file_id, line, NULL, 'calls', 0 FROM unresolved_calls WHERE checkout_id = @id AND name = @name`;

/**
 * Every line that spells a symbol's name, except comments and what is known to mean something else.
 * It stops at the first file for which `isEnough` holds of a line.
 */
export function* referencesTo(
  finder: OccurrenceFinder,
  target: Node,
  isEnough: (found: FoundReference) => boolean = () => false,
): Work<FoundReference[]> {
  const judge = new Judge(finder.graph, target);
  const all: FoundReference[] = [];
  const isLookup = target.symbol.kind === 'field' && judge.family === 'python';
  const { family } = judge;
  yield* finder.find(target.symbol.name, { family, isLookup }, (source, found) => {
    const inFile = judge.linesOf(source, found);
    for (const reference of inFile) all.push(reference);
    return inFile.some(isEnough);
  });
  return all;
}

/** Decides, for one symbol, what each line that holds its name has to do with it. */
class Judge {
  private readonly name: string;
  readonly family: string | undefined;
  /** The symbols that a rename must change together, by row. */
  private readonly own: Map<number, ReferenceRole>;
  private readonly namesakes: Map<FileNode, Node[]>;
  private readonly sites: Map<number, SiteRow[]>;
  /** Its name on an unknown receiver, by file. */
  private readonly accesses: Map<FileNode, UnresolvedAccess[]>;

  constructor(
    private readonly graph: Graph,
    private readonly target: Node,
  ) {
    const name = (this.name = target.symbol.name);
    const namesakes = graph.named(name).filter(({ key, symbol }) => key && symbol.name === name);
    this.family = (languageWithId(target.file.language) ?? languageOf(target.file.path))?.family;
    this.own = renamedTogether(graph, target, namesakes);
    this.namesakes = groupBy(namesakes, ({ file }) => file);
    this.accesses = groupBy(accessesLike(graph, target), ({ file }) => file);
    // `new Cart()` spells the class, although its edge leads to the constructor.
    const constructions = namesakes.flatMap((type) =>
      constructorsOf(graph, type)
        .filter(({ symbol }) => symbol.name !== name)
        .flatMap((constructor) => graph.incoming(constructor, ['calls']))
        .map(({ node, line, confirmed }): SiteRow => [
          node.file.row,
          line,
          type.row,
          'calls',
          +confirmed,
        ]),
    );
    const stored = graph.rows<SiteRow>(SITES, { id: graph.checkout.id, name });
    this.sites = groupBy([...stored, ...constructions], ([fileRow]) => fileRow);
  }

  linesOf(source: FileText, found: Occurrence[]): FoundReference[] {
    const { file, path } = source;
    const family = (languageWithId(file?.language) ?? languageOf(path))?.family;
    const spelt = found.filter((at) => at.region !== 'comment' || this.isDoctest(source, at));
    const byLine = groupBy(spelt, ({ line }) => line);
    const sites = this.sitesIn(file, [...byLine.keys()]);
    const definitions = this.definitionsIn(source, spelt);
    const accesses = groupBy((file && this.accesses.get(file)) ?? [], ({ line }) => line);
    const repeats = this.firstSitesIn(source, byLine, sites);

    return [...byLine].flatMap(([line, all]) => {
      const here = { sites: sites.get(line) ?? [], defined: definitions.get(line) ?? [] };
      const verdict =
        this.explained(here, family) ??
        this.accessed(source, all[0] as Occurrence, accesses.get(line)) ??
        this.unexplained(source, all, here, repeats);
      if (!verdict) return [];
      const [before, after] = around(source, all[0] as Occurrence, this.name);
      const isWrite =
        verdict.role === 'read' &&
        ASSIGNED.test(after) &&
        this.target.symbol.kind !== 'enum_member';
      const text = `${before}${this.name}${after}`.trim();
      const place = { file_path: path, line, text, isTest: file?.isTest ?? false };
      return { ...place, ...verdict, ...(isWrite && { role: 'write' as const }) };
    });
  }

  private explained(
    here: { sites: Site[]; defined: Node[] },
    family?: string,
  ): Verdict | undefined {
    const [defined] = here.defined.flatMap(({ row }) => this.own.get(row) ?? []);
    if (defined) return { role: defined, certainty: 'confirmed' };
    const own = here.sites.filter(({ target }) => this.own.has(target ?? NaN));
    const sure = own.filter(({ confirmed }) => confirmed);
    const site = sure.find(({ kind }) => kind === 'writes') ?? sure[0] ?? own[0];
    if (site) return { role: roleOf(site), certainty: site.confirmed ? 'confirmed' : 'possible' };
    const unsure = here.sites.find(({ target, confirmed }) => target === null || !confirmed);
    if (!unsure) return undefined;
    // Across languages the graph guesses nothing, although one may call the other.
    const likelihood = family === this.family ? undefined : LIKELIHOOD.word;
    return { role: roleOf(unsure), certainty: 'possible', likelihood };
  }

  /** One that is guessed to mean the symbol is among its callers. Any other is a mention. */
  private accessed(
    source: FileText,
    at: Occurrence,
    all: UnresolvedAccess[] = [],
  ): Verdict | undefined {
    const { graph, target } = this;
    const guessed = all.find((each) =>
      fieldGuessesFor(graph, each).some(({ row }) => this.own.has(row)),
    );
    const access = guessed ?? all[0];
    if (!access) return undefined;
    const likelihood = guessed ? undefined : likelihoodOf(graph, target, source, at);
    return { role: roleOf(access), certainty: 'possible', likelihood };
  }

  private unexplained(
    source: FileText,
    all: Occurrence[],
    here: { sites: Site[]; defined: Node[] },
    repeats: Map<string, Site[]>,
  ): Verdict | undefined {
    const { graph, target } = this;
    // Each site and definition of another symbol accounts for one occurrence: in code, if any is.
    const inCode = all.filter(({ region }) => region === 'code');
    const isDefining = (site: Site): boolean =>
      site.kind === 'writes' && here.defined.some(({ row }) => row === site.target);
    const others = here.sites.filter((site) => !isDefining(site)).length + here.defined.length;
    const open = all.filter(({ region }) => others < (region === 'code' ? inCode : all).length);

    let best: Verdict | undefined;
    for (const at of open) {
      const isCode = at.region === 'code';
      const first = source.facts?.regions && repeats.get(this.spellingOf(source, at));
      const own = first?.find((site) => this.own.has(site.target ?? NaN));
      if (own && isCode)
        return { role: roleOf(own), certainty: own.confirmed ? 'confirmed' : 'possible' };
      if (isCode && (first || !mayMean(graph, target, source, at))) continue;
      const likelihood = likelihoodOf(graph, target, source, at);
      if (likelihood > (best?.likelihood ?? -1)) {
        best = { role: isCode ? 'read' : 'text', certainty: 'possible', likelihood };
      }
    }
    return best;
  }

  /** By line. The site of an import can be the first line of a statement that has several. */
  private sitesIn(file: FileNode | undefined, lines: number[]): Map<number, Site[]> {
    const sites = (this.sites.get(file?.row ?? NaN) ?? []).map(
      ([, line, target, kind, confirmed]) => ({
        line: kind === 'imports' ? (lines.find((each) => each >= line) ?? line) : line,
        target,
        kind,
        confirmed: confirmed === 1,
      }),
    );
    return groupBy(sites, ({ line }) => line);
  }

  /** By line. A symbol starts at its decorators, and so maybe above its name. */
  private definitionsIn(source: FileText, found: Occurrence[]): Map<number | undefined, Node[]> {
    const isName = (at: Occurrence): boolean =>
      !/^\s*(@|#?\[)[\w.]*(\(.*[^)\s]\s*)?$/.test(around(source, at, this.name)[0]);
    return groupBy((source.file && this.namesakes.get(source.file)) ?? [], ({ symbol }) => {
      const within = found.filter(
        ({ line }) => symbol.start_line <= line && line <= symbol.end_line,
      );
      return (within.find(isName) ?? within[0])?.line;
    });
  }

  /** Apart from calls, the graph has one site for all the times that a symbol spells a name alike. */
  private firstSitesIn(
    source: FileText,
    byLine: Map<number, Occurrence[]>,
    sites: Map<number, Site[]>,
  ): Map<string, Site[]> {
    const first = new Map<string, Site[]>();
    for (const [line, all] of sites) {
      const uses = all.filter(({ kind }) => kind !== 'calls' && kind !== 'imports');
      if (uses.length === 0) continue;
      const spellings = new Set(byLine.get(line)?.map((at) => this.spellingOf(source, at)));
      for (const spelling of spellings) {
        const sure = uses.map((site) => ({
          ...site,
          confirmed: site.confirmed && spellings.size === 1,
        }));
        if (spellings.size === 1 || sure.some(({ target }) => this.own.has(target ?? NaN))) {
          first.set(spelling, [...(first.get(spelling) ?? []), ...sure]);
        }
      }
    }
    return first;
  }

  private spellingOf(source: FileText, at: Occurrence): string {
    const holder = source.file && innermostAt(this.graph, source.file, at.line);
    const [before, after] = around(source, at, this.name);
    return `${holder?.row} ${qualifierOf(before)} ${/^(=(?!=)|\()/.exec(after)?.[0]}`;
  }

  private isDoctest(source: FileText, at: Occurrence): boolean {
    return /^\s*>>> /.test(around(source, at, this.name)[0]);
  }
}

function roleOf({ kind }: Pick<Site, 'kind'>): ReferenceRole {
  return ROLES[kind] ?? 'read';
}
