import { symbolHref } from '../../code/symbol-links';
import { debounced } from '../../debounced.svelte';
import { Query } from '../../engine/query.svelte';
import { hrefOf } from '../../shell/route';
import { router } from '../../shell/router.svelte';
import type { Atlas } from './atlas.svelte';
import type { Spotlight } from './drawing/frame';
import { linkedEntries, matchingEntries, type Entry } from './entries';
import { isLeaf, type Address, type Place, type Scene } from './scene';

/** The pointer crosses many places on its way, and only one that it rests on is lit. */
const REST_MS = 110;
const COMMUNITIES_LIT = 8;

interface Links {
  source: Place;
  entries: Entry[];
}

/** Where the reader is on the map. The selection lives in the address, so Back returns to it. */
export class Exploration {
  search = $state('');
  /** What the pointer or the arrow keys are on, in the map or in a list. */
  pointedAt = $state.raw<Address>();
  readonly links: Query<Links | undefined>;
  readonly matches: Query<Entry[] | undefined>;

  readonly address: Address = $derived(router.route.params);
  readonly selected = $derived.by(() => this.find(this.address));
  readonly pointed = $derived.by(() => this.pointedAt && this.find(this.pointedAt));

  private restingOn = $state.raw<Place>();
  private readonly pointedLinks: Query<Links | undefined>;

  constructor(
    readonly atlas: Atlas,
    private readonly currentScene: () => Scene,
  ) {
    this.links = new Query(() => this.linksOf(this.selected));
    this.pointedLinks = new Query(() => this.linksOf(this.restingOn));
    this.matches = new Query(async () => {
      const text = this.search.trim();
      return text === '' ? undefined : matchingEntries(atlas.repo, this.scene, text);
    });
    debounced(
      () => this.pointed,
      REST_MS,
      (pointed) => (this.restingOn = pointed),
    );
    $effect(() => {
      if (this.address.file !== undefined && this.scene) atlas.open([this.address.file]);
    });
  }

  get scene(): Scene {
    return this.currentScene();
  }

  /** What the selected place holds, or with none selected, the communities. The largest first. */
  get contents(): Place[] {
    void this.atlas.detail;
    return (this.selected?.children ?? this.scene.places).toSorted((a, b) => b.size - a.size);
  }

  get spotlight(): Spotlight | undefined {
    const isLeafSelected = this.selected && isLeaf(this.selected);
    const matches = this.matches.data;
    const links =
      this.pointedLinks.data ?? (isLeafSelected && !matches ? this.links.data : undefined);
    if (!links) {
      return (
        matches && {
          places: matches.flatMap(({ address }) => this.find(address) ?? []),
          neighbours: [],
        }
      );
    }
    // Nearly every two communities have some link, so only the strongest are lit.
    const entries = links.source.parent ? links.entries : links.entries.slice(0, COMMUNITIES_LIT);
    const neighbours = entries.flatMap(({ address, count }) => {
      const place = this.find(address);
      return place ? [{ place, links: count?.value ?? 1 }] : [];
    });
    const source = this.find(links.source.address);
    return source && { source, places: [source], neighbours };
  }

  /** Without an address, goes back to the whole map. */
  select({ community, file, symbol }: Address = {}): void {
    this.search = '';
    this.pointedAt = undefined;
    router.replace(hrefOf('map', { repo: this.atlas.repo, community, file, symbol }));
  }

  /** Goes into a place. There is nothing inside one function, so that opens the Symbol view. */
  enter(place: Place): void {
    this.select(place.address);
    if (isLeaf(place)) router.go(symbolHref(this.atlas.repo, place.address.symbol!));
  }

  leave(): void {
    this.select(this.selected?.parent?.address);
  }

  private find(address: Address): Place | undefined {
    void this.atlas.detail;
    return this.scene.find(address);
  }

  private async linksOf(source: Place | undefined): Promise<Links | undefined> {
    return source && { source, entries: await linkedEntries(this.atlas.repo, this.scene, source) };
  }
}
