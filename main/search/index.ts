export { mostAlike } from './alike';
export { stemOf, stemPrefixOf } from './analyser/stems';
export { isCommon, isStopWord, languageOf, wordSet } from './analyser/stop-words';
export { conceptOf, relatedTo, usualSynonymsOf } from './analyser/synonyms';
export {
  contentStemsOf,
  isEnglish,
  shareIn,
  termOf,
  termsOf,
  tokensOf,
  type Term,
} from './analyser/terms';
export { Embedder } from './embedding/embedder';
export { Model, type Passage, type QueryVector } from './embedding/model';
export { describeModel, type ModelStatus } from './embedding/status';
export { TextVectors, type VectorHost } from './embedding/text-vectors';
export { Vocabulary } from './embedding/vocabulary';
export { NameList } from './near-names';
export { modelOperations } from './operations';
export { allOf, anyOf, phrase, readQuery, type SearchQuery } from './query';
export { fuse, shareBegun, sharedCount, shareFound, type Ranking } from './ranking';
export { excerptOf, lineWithLiteral, lineWithMostTerms } from './snippet';
export { Shortlist } from './vectors/shortlist';
export { similarity, type Vector } from './vectors/vector';
export { indexedStemsOf, WordIndex } from './word-index';
export { indexable, TOKENIZER, wordsOf, writtenWordsOf } from './words';
