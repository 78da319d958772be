import type { SymbolFact } from '../extraction/facts';
import { symbolId } from '../model';
import type { Entity } from '../resolution/source-file';
import type { Workspace } from '../resolution/workspace';
import type { BrokenUse } from './broken-use';
import type { Fates, FileVersions } from './fates';

/** What a comparison asks of the checkout, beyond the facts of its files. */
export interface Surroundings {
  /** The files that looked up one of these keys. */
  readersOf(keys: readonly number[]): string[];
  /** The files of the types that build on this one, however far down. */
  heirsOf(path: string, key: string): string[];
  /** The files that may hold a value of a type, which is declared in the folder of `path`. */
  holdersOf(path: string, name: string): string[];
  filesDefining(name: string): string[];
  /** The files that call this bare name without a known target. */
  filesCalling(name: string): string[];
  /** Whether a module at this path, less its ending, may exist unindexed or be generated. */
  mayBeUnread(stem: string): boolean;
  /** Whether a file that is not indexed lies beside this one, and has its ending. */
  hasUnreadSibling(path: string): boolean;
  /** The first line from `start` on that holds this word, also where the file does not parse. */
  lineWith(path: string, word: string, start?: number): number;
  /** Whether the code at this line says that it expects to fail. */
  isExcused(path: string, line: number): boolean;
}

/** Two states of a checkout. */
export interface Change {
  before: Workspace;
  after: Workspace;
  files: ReadonlyMap<string, FileVersions>;
  fates: Fates;
  around: Surroundings;
  /** Whether any symbol has this name afterwards. */
  defines(name: string): boolean;
}

export type Problem = Pick<BrokenUse, 'target' | 'cause' | 'certainty' | 'now' | 'message'>;

export function symbolOf({ file, symbol = -1 }: Entity): SymbolFact | undefined {
  return file.facts.symbols[symbol];
}

export function idOf(entity: Entity): string {
  return symbolId(entity.file.path, symbolOf(entity)?.key ?? entity.name);
}

export function titleOf(entity: Entity): string {
  return symbolOf(entity)?.qualifiedName ?? entity.name;
}

export function sureIf(isSure: boolean | undefined): BrokenUse['certainty'] {
  return isSure ? 'confirmed' : 'possible';
}
