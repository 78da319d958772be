import type { Work } from '../../../platform/slices';
import type { Brain } from '../../sources/brain/brain';
import type { Document } from '../../sources/brain/store/document';
import { NO_ACCESSES, type Accesses } from '../../sources/brain/store/usage';
import type { BrainView } from '../../sources/brain/view';
import { linksFrom } from '../wiki/citations';

/** How much each document of one brain is used, and linked to, at one moment. */
export class UsageStats {
  /** The paths that the run has chosen to archive so far. */
  readonly leaving = new Set<string>();

  private readonly accesses: Map<string, Accesses>;
  private readonly sources = new Map<string, Set<Document>>();

  private constructor(readonly brain: Brain) {
    this.accesses = brain.usage.all();
  }

  /** `views` are those whose own brains may link into `brain`. */
  static *of(brain: Brain, views: readonly BrainView[]): Work<UsageStats> {
    const stats = new UsageStats(brain);
    for (const view of views) {
      for (const source of view.brainFor('repo').documents()) {
        for (const { target } of linksFrom(source)) {
          const found = view.follow(source, target);
          if (!found || found.id === source.id || view.brainOf(found) !== brain) continue;
          const sources = stats.sources.get(found.path) ?? new Set<Document>();
          stats.sources.set(found.path, sources.add(source));
        }
        yield;
      }
    }
    return stats;
  }

  accessesOf({ path }: Document): Accesses {
    return this.accesses.get(path) ?? NO_ACCESSES;
  }

  backlinksOf({ path }: Document): number {
    const sources = [...(this.sources.get(path) ?? [])];
    return sources.filter((source) => !this.isLeaving(source)).length;
  }

  useOf(document: Document): number {
    return this.accessesOf(document).count + this.backlinksOf(document);
  }

  isCited({ path }: Document): boolean {
    return [...(this.sources.get(path) ?? [])].some(({ kind }) => kind === 'wiki');
  }

  private isLeaving(source: Document): boolean {
    return this.leaving.has(source.path) && this.brain.index.byPath.get(source.path) === source;
  }
}
