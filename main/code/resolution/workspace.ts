import { INCLUDES } from '../extraction/declaration';
import type { FileFacts } from '../extraction/facts';
import { languageOf, languageWithId } from '../languages';
import type { ModuleTarget, Project } from '../languages/language';
import { readOf } from './reads';
import { SourceFile, type Entity } from './source-file';
import { changedNames, memberListName } from './surface';

/** Bounds the memory of a large first index. Whatever is dropped is loaded again on demand. */
const MAX_CACHED_BYTES = 160 * 1024 * 1024;

/** An answer that is kept, with the look-ups that it stands for. */
interface Kept<Value> {
  value: Value;
  reads: Set<number>;
}

/**
 * The files of one checkout. Every look-up is noted in `reads`, so whatever is read of another file
 * must be reached through here, or a save will miss it.
 */
export class Workspace implements Project {
  reads = new Set<number>();
  private readonly paths = new Set<string>();
  private readonly provided = new Map<string, string[]>();
  private readonly sources = new Map<string, SourceFile>();
  private readonly manifests = new Map<string, unknown>();
  private readonly located = new Map<string, Map<string, Kept<ModuleTarget>>>();
  private readonly included = new Map<string, Kept<string[]>>();
  private cachedBytes = 0;
  private turn = 0;

  constructor(
    private readonly loadFacts: (path: string) => FileFacts,
    private readonly folderName: string,
  ) {}

  get rootName(): string {
    this.reads.add(readOf.rootName);
    return this.folderName;
  }

  register(path: string, provides: readonly string[]): void {
    this.paths.add(path);
    for (const key of provides) this.provide(key, path);
  }

  /** Returns the reads that this change makes stale. */
  update(path: string, before: FileFacts | undefined, after: FileFacts | undefined): number[] {
    this.forget(path);
    if (this.located.size > 0) this.located.clear();
    if (this.included.size > 0) this.included.clear();
    if (after) this.paths.add(path);
    else this.paths.delete(path);

    const file = readOf.file(path);
    const stale = this.updateKeys(path, new Set(before?.provides), new Set(after?.provides));
    const isReplaced = !before || before.language !== after?.language;
    if (isReplaced || JSON.stringify(before.manifest) !== JSON.stringify(after.manifest)) {
      return [...stale, file];
    }
    return [...stale, ...changedNames(before, after).map((name) => readOf.name(file, name))];
  }

  /**
   * The same files, except that these paths have these facts, or are absent. It shares what is
   * loaded, and holds only until this one is next updated.
   */
  fork(versions: ReadonlyMap<string, FileFacts | undefined>): Workspace {
    const load = (path: string): FileFacts => versions.get(path) ?? this.loadFacts(path);
    const fork = new Workspace(load, this.folderName);
    for (const path of this.paths) if (!versions.has(path)) fork.paths.add(path);
    for (const [path, source] of this.sources)
      if (!versions.has(path)) fork.sources.set(path, source);
    for (const [key, paths] of this.provided) {
      const kept = paths.filter((path) => !versions.has(path));
      if (kept.length > 0) fork.provided.set(key, kept);
    }
    for (const [path, facts] of versions) if (facts) fork.register(path, facts.provides);
    return fork;
  }

  /** Drops cached facts that are over the budget, the least recently used first. */
  trim(keep = MAX_CACHED_BYTES): void {
    this.turn++;
    if (keep === 0) this.included.clear();
    if (this.cachedBytes <= keep) return;
    for (const { path } of [...this.sources.values()].sort((a, b) => a.usedAt - b.usedAt)) {
      // Going well below spares a sort for each file.
      if (keep > 0 && this.cachedBytes <= keep * 0.8) return;
      this.forget(path);
    }
  }

  hasFile(path: string): boolean {
    this.reads.add(readOf.file(path));
    return this.paths.has(path);
  }

  hasKey(key: string): boolean {
    this.reads.add(readOf.key(key));
    return this.provided.has(key);
  }

  providers(key: string): readonly string[] {
    this.reads.add(readOf.providers(key));
    return this.provided.get(key) ?? [];
  }

  manifest(path: string): unknown {
    if (!this.hasFile(path)) return undefined;
    if (!this.manifests.has(path)) this.manifests.set(path, this.loadFacts(path).manifest);
    return this.manifests.get(path);
  }

  source(path: string): SourceFile | undefined {
    const cached = this.sources.get(path);
    if (cached) {
      this.reads.add(cached.read);
      cached.usedAt = this.turn;
      return cached;
    }
    if (!this.hasFile(path)) return undefined;
    if (languageOf(path)?.isManifest) return undefined;
    const facts = this.loadFacts(path);
    const language = languageWithId(facts.language);
    if (!language) return undefined;
    const source = new SourceFile(path, facts, language);
    this.sources.set(path, source);
    source.usedAt = this.turn;
    this.cachedBytes += source.bytes;
    return source;
  }

  entity(file: SourceFile, index: number): Entity {
    const entity = file.entity(index);
    if (entity.owner !== undefined || index === 0) this.note(file, entity.name);
    return entity;
  }

  /** What `member` belongs to, or else its module. */
  ownerOf(member: Entity): Entity {
    return this.entity(member.file, member.owner ?? 0);
  }

  membersNamed(owner: Entity, name: string): readonly Entity[] {
    this.note(owner.file, name);
    return owner.file.membersNamed(owner, name);
  }

  memberNames(owner: Entity): string[] {
    this.note(owner.file, memberListName(owner.name));
    return owner.file.memberNames(owner);
  }

  /** What an import names. Many files pass through the same imports, so answers are kept. */
  locate(specifier: string, from: SourceFile): ModuleTarget {
    let imports = this.located.get(from.path);
    if (!imports) this.located.set(from.path, (imports = new Map<string, Kept<ModuleTarget>>()));
    return this.keep(imports, specifier, () =>
      from.language.rules.locate(specifier, from.path, this),
    );
  }

  /** The paths that a file includes itself. A C file passes through hundreds, and needs few loaded. */
  includedBy(path: string): readonly string[] {
    return this.keep(this.included, path, () => {
      const file = this.source(path);
      if (!file) return [];
      return (this.membersNamed(file.entity(0), INCLUDES)[0]?.values ?? []).flatMap((id) => {
        const target = file.language.rules.locate(file.expression(id)[1] as string, path, this);
        return typeof target !== 'string' && 'file' in target ? target.file : [];
      });
    });
  }

  /** Records that the result depends on the declarations of `name` in `file`. */
  note(file: SourceFile, name: string): void {
    this.reads.add(readOf.name(file.read, name));
  }

  private keep<Value>(kept: Map<string, Kept<Value>>, key: string, compute: () => Value): Value {
    let known = kept.get(key);
    if (!known) {
      const outer = this.reads;
      const reads = (this.reads = new Set());
      kept.set(key, (known = { value: compute(), reads }));
      this.reads = outer;
    }
    for (const read of known.reads) this.reads.add(read);
    return known.value;
  }

  private forget(path: string): void {
    this.cachedBytes -= this.sources.get(path)?.bytes ?? 0;
    this.sources.delete(path);
    this.manifests.delete(path);
    this.located.delete(path);
  }

  private updateKeys(path: string, before: Set<string>, after: Set<string>): number[] {
    const stale: number[] = [];
    for (const key of new Set([...before, ...after])) {
      if (before.has(key) && after.has(key)) continue;
      const existed = this.provided.has(key);
      if (after.has(key)) this.provide(key, path);
      else this.withdraw(key, path);
      stale.push(readOf.providers(key));
      if (existed !== this.provided.has(key)) stale.push(readOf.key(key));
    }
    return stale;
  }

  private provide(key: string, path: string): void {
    const paths = this.provided.get(key);
    if (!paths) return void this.provided.set(key, [path]);
    const previous = paths.findLastIndex((other) => other <= path);
    if (paths[previous] !== path) paths.splice(previous + 1, 0, path);
  }

  private withdraw(key: string, path: string): void {
    const rest = this.provided.get(key)?.filter((other) => other !== path) ?? [];
    if (rest.length > 0) this.provided.set(key, rest);
    else this.provided.delete(key);
  }
}
