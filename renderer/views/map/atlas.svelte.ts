import { engine } from '../../engine/engine.svelte';
import { Query } from '../../engine/query.svelte';
import { changesGraph } from '../../repositories/engine-status.svelte';
import { attempt } from '../../shell/toasts.svelte';
import type { Disc } from './layout/arrange';
import { runLayout } from './layout/layout-thread';
import type { PackedSymbol } from './layout/pack-symbols';
import { rememberDiscs, rememberedDiscs } from './layout/remembered';
import { Scene } from './scene';

const FILES_AT_ONCE = 100;
/** Symbols are kept for this many files, the last that were opened. */
const FILES_KEPT = 300;

/** One repository's map, kept current, with the symbols of the files that have been opened. */
export class Atlas {
  readonly query: Query<{ scene: Scene; partial: boolean }>;
  /** Rises when symbols are added to the scene, which is changed in place. */
  detail = $state(0);

  /* eslint-disable svelte/prefer-svelte-reactivity -- Nothing is drawn from these caches. */
  private readonly packed = new Map<string, PackedSymbol[]>();
  private readonly asked = new WeakMap<Scene, Set<string>>();
  private readonly arranged = new Map<string, Disc[]>();

  constructor(
    readonly repo: string,
    readonly includeTests: () => boolean,
  ) {
    this.query = new Query(
      () => this.load(includeTests()),
      (event) => changesGraph(event, repo),
    );
  }

  /** Loads the symbols of these files, unless this scene has them already. */
  open(paths: readonly string[]): void {
    const scene = this.query.data?.scene;
    if (!scene) return;
    const asked = this.asked.get(scene) ?? new Set();
    this.asked.set(scene, asked);
    const files = paths.filter((path) => !asked.has(path)).slice(0, FILES_AT_ONCE);
    if (files.length === 0) return;
    for (const path of files) asked.add(path);
    void attempt(() => this.loadSymbols(scene, files));
  }

  private async load(include_tests: boolean): Promise<{ scene: Scene; partial: boolean }> {
    const map = await engine.invoke('get_map', { repo_id: this.repo, include_tests });
    const name = `${include_tests ? 'all' : 'source'}:${this.repo}`;
    const before = this.arranged.get(name) ?? rememberedDiscs(name);
    const arrangement = await runLayout('arrange', map.communities, before);
    if (!map.partial) {
      this.arranged.set(name, arrangement.discs);
      rememberDiscs(name, arrangement.discs);
    }
    const scene = new Scene(map.communities, arrangement);
    // The symbols from before a save stay on show until the new ones come.
    for (const [path, symbols] of this.packed) scene.fill(path, symbols);
    return { scene, partial: map.partial ?? false };
  }

  private async loadSymbols(scene: Scene, paths: string[]): Promise<void> {
    const { files } = await engine.invoke('get_map_symbols', { repo_id: this.repo, files: paths });
    const layouts = await Promise.all(
      files.map(({ symbols }) => runLayout('packSymbols', symbols)),
    );
    for (const [index, { file_path }] of files.entries()) {
      scene.fill(file_path, layouts[index]!);
      this.packed.delete(file_path);
      this.packed.set(file_path, layouts[index]!);
    }
    for (const path of [...this.packed.keys()].slice(0, -FILES_KEPT)) this.packed.delete(path);
    this.detail += 1;
  }
}
