import type { FileFacts } from '../extraction/facts';
import { linkHttpSites } from './linking/http-sites';
import { Evaluator } from './evaluator';
import { Linker } from './linking/linker';
import { NO_LINKS, type FileLinks } from './links';
import { Workspace } from './workspace';

/**
 * Turns the facts of one checkout's files into edges.
 *
 * Each file is resolved by a fresh evaluator, so its links depend on the state of the project and
 * never on what was resolved before. That is what makes an incremental index equal a rebuild.
 */
export class Resolver {
  readonly workspace: Workspace;

  constructor(loadFacts: (path: string) => FileFacts, rootName = '') {
    this.workspace = new Workspace(loadFacts, rootName);
  }

  /** Makes a file known that was indexed before this resolver existed. */
  register(path: string, provides: readonly string[]): void {
    this.workspace.register(path, provides);
  }

  /** Notes a new, changed or removed file. Files that read any of the result need resolving again. */
  update(path: string, before: FileFacts | undefined, after: FileFacts | undefined): number[] {
    return this.workspace.update(path, before, after);
  }

  resolve(path: string): FileLinks {
    const { workspace } = this;
    workspace.trim();
    workspace.reads = new Set();
    const file = workspace.source(path);
    if (!file) return NO_LINKS;
    const evaluator = new Evaluator(workspace);
    const links = new Linker(file, evaluator).link();
    const http = linkHttpSites(file, evaluator);
    return { ...links, http, reads: Uint32Array.from(workspace.reads).sort() };
  }

  /** Gives back the memory of cached facts. */
  trim(): void {
    this.workspace.trim(0);
  }
}
