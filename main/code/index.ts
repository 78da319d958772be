export { Analyses, type AnalysisServices } from './analysis/analyses/analyses';
export type { Analysis } from './analysis/analyses/analysis';
export { serveAnalyses } from './analysis/analyses/serve-analyses';
export { centrality, ranking } from './analysis/centrality/centrality';
export { communities, type Community } from './analysis/communities/communities';
export {
  communityLines,
  communityOf,
  prepareCommunities,
  type CommunityBrief,
} from './analysis/communities/community-of';
export { unusedSymbols } from './analysis/dead-code/unused';
export type { MapSymbol } from './analysis/map/detail';
export { graphProblems } from './analysis/problems/problems';
export { outsideLines, outsideOf, type Outside } from './analysis/processes/outside';
export { rankedProcesses, type RankedProcess } from './analysis/processes/ranking';
export { entriesReaching } from './analysis/processes/reaching';
export { countStyles, styleCounts, type LanguageCounts } from './analysis/style/counts';
export { checkoutInput, type Checkout, type Checkouts, type HashedSymbol } from './checkout';
export type { SymbolFact } from './extraction/facts';
export { looksBinary, looksMinified } from './files/content-checks';
export { IgnoreRules } from './files/ignore-rules';
export { canonical, childOf, nameOf, parentOf, pathInside, ROOT, upwardsFrom } from './files/paths';
export { requireFolder } from './files/root-folder';
export type { RuleSources } from './files/rule-sources';
export { hashOf, readSourceFile, readSourceText } from './files/source-file';
export { statInPlace } from './files/walk';
export { graphContext, graphContextLines } from './graph/context';
export { changesIn } from './graph/impact/changed-symbols';
export { dependentsOf } from './graph/impact/reach';
export { revisionsSince } from './graph/impact/revisions';
export { USUAL_LIMIT } from './graph/impact/text';
export { currentFile } from './graph/naming/current';
export { pathFilter, pathIfInside, repositoryPath } from './graph/naming/file-names';
export {
  meantBy,
  nameInput,
  pathInput,
  requireSymbol,
  symbolInput,
  symbolsCalled,
} from './graph/naming/lookup';
export { symbolsNamedIn } from './graph/naming/named-in';
export {
  calledAmong,
  endsWith,
  lastPartOf,
  modulePathOf,
  partsOf,
  pathIn,
} from './graph/naming/symbol-names';
export { Graph, type FileNode, type Node } from './graph/reading/graph';
export {
  cancelled,
  currentGraph,
  defineQuery,
  finished,
  Query,
  runQuery,
  type QueryServices,
  type Work,
} from './graph/reading/query';
export { callersAmong, DOUBT, incoming, type Step } from './graph/reading/steps';
export { byRelevance, neighbours } from './graph/reading/walk';
export type {
  FoundSymbols,
  GraphAnswer,
  RelatedSymbol,
  Risk,
  SearchMode,
  SourceWindow,
  SymbolContext,
} from './graph/results';
export {
  addressOf,
  ANSWER_CHARACTERS,
  answerText,
  budgetFor,
  definitionLine,
  listLine,
  pageLines,
  shortId,
} from './graph/text';
export type { SymbolHashes } from './hashing/hash-symbols';
export type {
  ApiTopology,
  Service,
  ServiceCall,
  ServiceEndpoint,
  ServiceLink,
  UnmatchedCall,
} from './http/results';
export { httpSurface } from './http/topology/surface';
export type { AppliedChange } from './indexing/changes';
export type { IndexedText } from './indexing/protocol';
export { isTestPath, languageOf } from './languages';
export { words } from './languages/language';
export { EDGE_KINDS, symbolId, type CodeSymbol, type EdgeKind, type SymbolKind } from './model';
export { findCentralSymbols } from './operations/find-central-symbols';
export { findCode } from './operations/find-code';
export { findDeadCode } from './operations/find-dead-code';
export { complexFunctions, findHotspots } from './operations/find-hotspots';
export { findSymbol, type Filters } from './operations/find-symbol';
export { getStyleFingerprint, usesIn } from './operations/get-style-fingerprint';
export { graphOperations } from './operations/graph';
export { httpOperations } from './operations/http';
export { listCommunities } from './operations/list-communities';
export { listProblems } from './operations/list-problems';
export { mapOperations } from './operations/map';
export { processOperations } from './operations/processes';
export { repositoryOperations } from './operations/repositories';
export {
  getSourceWindow,
  windowOf,
  type Subject,
  type WindowRequest,
} from './operations/source-window';
export { getImpact, impactOf } from './operations/symbol-impact';
export { topologyOperations } from './operations/topology';
export { ParserPool } from './parsing/parser-pool';
export { CATALOG_MIGRATION, isSameId } from './repositories/catalog';
export { absolutePath } from './repositories/choosing';
export { CodeIndex } from './repositories/code-index';
export type {
  Activity,
  CheckoutReport,
  Freshness,
  RepositoryReport,
  SlowFile,
} from './repositories/reports';
export { formatRepository } from './repositories/text';
export { CodeVectors } from './search/vectors/code-vectors';
export { checkoutAt } from './store/checkout-rows';
export { Ledger } from './store/ledger';
export { GRAPH_SCHEMA } from './store/schema';
export { Debounce } from './watching/debounce';
