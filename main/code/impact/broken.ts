/** Completes what the indexer's comparison found, with what only text and routes can show. */
import { byText } from '../../platform/collections';
import type { Work } from '../../platform/slices';
import type { Analyses } from '../analysis/analyses/analyses';
import {
  fateText,
  type Breaks,
  type BrokenUse,
  type FileTexts,
  type Finding,
  type LostName,
} from '../breaks/broken-use';
import type { SymbolFact } from '../extraction/facts';
import { innermostAt } from '../graph/naming/symbol-names';
import type { Graph } from '../graph/reading/graph';
import { sees } from '../graph/reading/possible-calls';
import type { Query } from '../graph/reading/query';
import { languageOf } from '../languages';
import { symbolId } from '../model';
import { OccurrenceFinder } from '../references/occurrences';
import { referencesTo, type FoundReference } from '../references/references';
import { DISTINCTIVE, LIKELIHOOD } from '../references/spelling';
import { ghostOf } from './locate-changes';
import { lostRoutes } from './lost-routes';
import type { Revision } from './revisions';

export interface BrokenUses {
  /** The confirmed ones first. */
  broken: BrokenUse[];
  /** Changed files that do not parse, from which nothing is concluded. */
  unchecked: string[];
}

/** These record the past, and so keep old names on purpose. */
export const HISTORICAL = /(^|\/)(migrations?|migrate|__snapshots__|locale)\//;

export async function brokenBy(
  query: Query,
  analyses: Analyses,
  revisions: readonly Revision[],
): Promise<BrokenUses> {
  // In half a graph, whatever is not there yet would seem to be gone.
  if (!query.checkout.complete) return { broken: [], unchecked: revisions.map(({ path }) => path) };
  const files: FileTexts[] = [];
  for (const { path, change, before, after: code } of revisions) {
    // A revision has the text of code alone, but manifests say where imports lead.
    const isManifest = languageOf(path)?.isManifest && change !== 'deleted';
    const after = isManifest ? await query.source(path).catch(() => undefined) : code;
    const isUnread =
      (change !== 'added' && before === undefined) || (change !== 'deleted' && after === undefined);
    if (!isManifest || !isUnread) files.push({ path, before, after, isUnread });
  }
  const breaks = await query.services.checkouts.compare(query.checkout, files, query.signal);
  const findings = await allFindings(query, analyses, breaks);
  return {
    broken: findings.map(({ causes: _causes, ...use }) => use),
    unchecked: breaks.unchecked,
  };
}

export async function allFindings(
  query: Query,
  analyses: Analyses,
  breaks: Breaks,
): Promise<Finding[]> {
  const { findings, lostNames, formerSites } = breaks;
  const byName =
    lostNames.length > 0 ? await query.work((graph) => usesByName(graph, lostNames)) : [];
  const routes = formerSites.length > 0 ? await lostRoutes(query, analyses, formerSites) : [];
  const lines = new Set(findings.map(placeOf));
  return [...findings, ...byName.filter((each) => !lines.has(placeOf(each))), ...routes].sort(
    byCertaintyAndPlace,
  );
}

export function byCertaintyAndPlace(a: BrokenUse, b: BrokenUse): number {
  return byText(a.certainty, b.certainty) || byText(a.file_path, b.file_path) || a.line - b.line;
}

export function brokenLine(use: BrokenUse): string {
  return `${placeOf(use)}: ${use.certainty === 'possible' ? 'possibly: ' : ''}${use.message}`;
}

function placeOf({ file_path, line }: BrokenUse): string {
  return `${file_path}:${line}`;
}

/** Templates, strings and receivers of unknown type that still spell a name which is gone. */
function* usesByName(graph: Graph, lostNames: readonly LostName[]): Work<Finding[]> {
  const finder = new OccurrenceFinder(graph);
  const findings: Finding[] = [];
  for (const lost of lostNames) {
    const { path, symbol, now } = lost;
    for (const found of yield* referencesTo(finder, ghostOf(path, symbol))) {
      const file = graph.anyFileAt(found.file_path);
      if (!file || HISTORICAL.test(file.path) || !isTelling(graph, lost, found)) continue;
      const isMention = found.role === 'text';
      findings.push({
        file_path: file.path,
        line: found.line,
        symbol_id: innermostAt(graph, file, found.line)?.symbol.id ?? file.path,
        target: symbolId(path, symbol.key),
        cause: isMention ? 'mention' : lost.cause,
        certainty: 'possible',
        now,
        message: fateText(symbol.qualifiedName, lost),
        causes: [path],
      });
    }
  }
  return findings;
}

/** How a line spells a symbol's name. */
export function spelledAs(
  { name, qualifiedName }: SymbolFact,
  text: string,
): Record<'isMember' | 'isQualified' | 'isDistinctive', boolean> {
  const owner = qualifiedName.split('.').at(-2)?.toLowerCase();
  const hasOwner = owner !== undefined;
  return {
    isMember: hasOwner && (text.includes(`.${name}`) || text.includes(`->${name}`)),
    isQualified: hasOwner && text.toLowerCase().includes(`${owner}.${name.toLowerCase()}`),
    isDistinctive: DISTINCTIVE.test(name),
  };
}

/** A common word counts only beside the name of its type, or as a member in a template. */
export function isTellingMention(symbol: SymbolFact, text: string): boolean {
  const { isMember, isQualified, isDistinctive } = spelledAs(symbol, text);
  return isDistinctive || isQualified || (isMember && /\{[{%]|<%/.test(text));
}

function isTelling(graph: Graph, { path, symbol }: LostName, found: FoundReference): boolean {
  const { text, role, likelihood = LIKELIHOOD.exact } = found;
  if (role === 'text') return likelihood >= LIKELIHOOD.exact && isTellingMention(symbol, text);
  // Uses of anything but a member have been judged by their scopes.
  const { isMember, isQualified, isDistinctive } = spelledAs(symbol, text);
  const [file, home] = [graph.fileAt(found.file_path), graph.fileAt(path)];
  const language = languageOf(found.file_path);
  if (!file || !isMember || found.likelihood !== undefined) return false;
  if (language?.family !== languageOf(path)?.family) return false;
  const isNear = home !== undefined && sees(graph, file, home);
  const isTyped = language && !language.isManifest && language.checks?.types;
  return isQualified || (isDistinctive && (isNear || !isTyped));
}
