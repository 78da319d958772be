export { codeAnalyses } from './analysis/all';
export { Analyses, type AnalysisServices } from './analysis/analyses/analyses';
export type { Analysis } from './analysis/analyses/analysis';
export { serveAnalyses } from './analysis/analyses/serve-analyses';
export { communities, type Community } from './analysis/communities/communities';
export {
  communityLines,
  communityOf,
  prepareCommunities,
  type CommunityBrief,
} from './analysis/communities/community-of';
export { topLevelOf, usesInto } from './analysis/file-summary';
export type {
  ApiTopology,
  Service,
  ServiceCall,
  ServiceEndpoint,
  ServiceLink,
  UnmatchedCall,
} from './analysis/http/results';
export type { MapSymbol } from './analysis/map/detail';
export { rankedProcesses, type RankedProcess } from './analysis/processes/ranking';
export { entriesReaching } from './analysis/processes/reaching';
export { countStyles, type LanguageCounts } from './analysis/style/counts';
export { usesIn } from './analysis/style/norms';
export type { BrokenUse } from './breaks/broken-use';
export {
  checkoutInput,
  type Checkout,
  type CheckoutRef,
  type Checkouts,
  type HashedSymbol,
} from './checkout';
export type { SymbolFact } from './extraction/facts';
export { looksBinary } from './files/content-checks';
export { mayBeIndexed } from './files/file-kinds';
export { IgnoreRules } from './files/ignore-rules';
export { requireFolder } from './files/root-folder';
export type { RuleSources } from './files/rule-sources';
export { hashOf, readPlainFile, readSourceFile, readSourceText } from './files/source-file';
export { follow } from './graph/follow';
export { currentFile } from './graph/naming/current';
export { filesCalled, pathFilter, pathIfInside, repositoryPath } from './graph/naming/file-names';
export type { Filters } from './graph/naming/filters';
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
  innermostAt,
  lastPartOf,
  modulePathOf,
  partsOf,
  pathIn,
} from './graph/naming/symbol-names';
export { Graph, type FileNode, type Node } from './graph/reading/graph';
export {
  cancelled,
  currentGraph,
  Query,
  runQuery,
  type QueryServices,
} from './graph/reading/query';
export { callersAmong, DOUBT, incoming, type Step } from './graph/reading/steps';
export { byRelevance, neighbours, relatedSymbol } from './graph/reading/walk';
export type {
  FoundSymbols,
  GraphAnswer,
  Mentions,
  RelatedSymbol,
  Risk,
  CodeMatch,
  SearchMode,
  SourceWindow,
  SymbolContext,
  TestsToRun,
} from './graph/results';
export { windowOf, type Subject, type WindowRequest } from './graph/source-window';
export {
  ANSWER_CHARACTERS,
  answerText,
  budgetFor,
  definitionLine,
  listLine,
  pageLines,
  relatedLine,
  shortId,
} from './graph/text';
export { brokenBy, brokenLine, type BrokenUses } from './impact/broken';
export { changesIn } from './impact/changed-symbols';
export { graphContext, graphContextLines } from './impact/context';
export { outsideLines, outsideOf, type Outside } from './impact/outside';
export { dependentsOf } from './impact/reach';
export { recentBreaks, type RecentBreak } from './impact/recent-breaks';
export { revisionsSince, type Revision } from './impact/revisions';
export { impactOf } from './impact/symbol-impact';
export { USUAL_LIMIT } from './impact/text';
export type { AppliedChange } from './indexing/changes';
export type { IndexedText } from './indexing/protocol';
export { isTestPath, languageOf, mappedLanguageOf } from './languages';
export { Forecasts } from './merging/forecasts';
export type { MergeBreak, MergeForecast } from './merging/results';
export {
  EDGE_KINDS,
  isField,
  isTextKind,
  symbolId,
  type CodeSymbol,
  type EdgeKind,
  type SymbolKind,
} from './model';
export { findCode } from './operations/find-code';
export { findSymbol } from './operations/find-symbol';
export { analysisOperations, codeWindowOperations, graphOperations } from './operations';
export { repositoryOperations } from './operations/repositories';
export { getSourceWindow } from './operations/source-window';
export { getImpact } from './operations/symbol-impact';
export type { SymbolHashes } from './parsing/hashing/hash-symbols';
export { ParserPool } from './parsing/parser-pool';
export { CATALOG_MIGRATION, FORGOTTEN_ROOTS_MIGRATION, isSameId } from './repositories/catalog';
export { CodeIndex } from './repositories/code-index';
export type {
  Activity,
  CheckoutReport,
  Freshness,
  RepositoryReport,
  SlowFile,
} from './repositories/reports';
export { formatRepository, skippedText } from './repositories/text';
export { excerptOf, type Excerpt } from './search/places/excerpt';
export { bestPlaces, surePlaces, type Lead, type Place } from './search/places/places';
export { readReport, type Report } from './search/places/report';
export { CodeVectors } from './search/vectors/code-vectors';
export { checkoutAt, revisionsOf } from './store/checkout-rows';
export { Ledger } from './store/ledger';
export { GRAPH_SCHEMA } from './store/schema';
export { commandFor as testCommandFor } from './test-selection/commands';
export { skippedByReason } from './store/summaries';
export { testLines, testsFor } from './test-selection/tests-to-run';
