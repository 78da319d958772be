import type { Community, SymbolKind } from '../../../main/code';
import { fileNameOf } from '../../wording';
import type { Arrangement } from './layout/arrange';
import type { RoutedBundle } from './layout/bundles';
import type { Circle } from './layout/circles';
import type { PackedSymbol } from './layout/pack-symbols';

/** Names a place, also one that is not loaded yet. A symbol's has its file too. */
export interface Address {
  community?: string;
  file?: string;
  symbol?: string;
}

/** A circle on the map: a community, a file in it, or a symbol in that. */
export interface Place extends Circle {
  level: 'community' | 'file' | 'symbol';
  address: Address;
  name: string;
  /** Symbols, or for a symbol its lines. */
  size: number;
  hue: number;
  kind?: SymbolKind;
  parent?: Place;
  /** A file has none until its symbols are loaded. */
  children: Place[];
}

/** Everything on the map, in the map's own units. */
export class Scene {
  readonly places: Place[];
  readonly files = new Map<string, Place>();
  readonly bundles: RoutedBundle[];
  private readonly communities: Map<string, Community>;
  private readonly discs = new Map<string, Place>();
  private readonly symbols = new Map<string, Place>();

  constructor(communities: readonly Community[], { discs, bundles }: Arrangement) {
    this.communities = new Map(communities.map((community) => [community.id, community]));
    this.bundles = bundles;
    this.places = discs.map(({ key, x, y, r, hue, files }) => {
      const community = this.communities.get(key)!;
      const sizes = new Map(community.files.map(({ file_path, symbols }) => [file_path, symbols]));
      const { label: name, size } = community;
      const disc: Place = {
        level: 'community',
        address: { community: key },
        name,
        size,
        x,
        y,
        r,
        hue,
        children: [],
      };
      for (const file of files) {
        const circle = { x: x + file.x, y: y + file.y, r: file.r };
        const about = {
          address: { file: file.key },
          name: nameOfFile(file.key),
          size: sizes.get(file.key)!,
        };
        const place: Place = {
          level: 'file',
          ...about,
          ...circle,
          hue,
          parent: disc,
          children: [],
        };
        disc.children.push(place);
        this.files.set(file.key, place);
      }
      this.discs.set(key, disc);
      return disc;
    });
  }

  /** For a symbol that is not loaded, its file. */
  find({ community = '', file = '', symbol = '' }: Address): Place | undefined {
    return this.symbols.get(symbol) ?? this.files.get(file) ?? this.discs.get(community);
  }

  communityAt({ address }: Place): Community | undefined {
    return this.communities.get(address.community ?? '');
  }

  fill(path: string, symbols: readonly PackedSymbol[]): void {
    const file = this.files.get(path);
    if (!file) return;
    const placeIn = (
      parent: Place,
      { id, name, kind, lines, x, y, r, children }: PackedSymbol,
    ): Place => {
      const circle = { x: file.x + x * file.r, y: file.y + y * file.r, r: r * file.r };
      const about = { address: { file: path, symbol: id }, name, kind, size: lines };
      const place: Place = {
        level: 'symbol',
        ...about,
        ...circle,
        hue: file.hue,
        parent,
        children: [],
      };
      place.children = children.map((child) => placeIn(place, child));
      this.symbols.set(id, place);
      return place;
    };
    file.children = symbols.map((symbol) => placeIn(file, symbol));
  }
}

/** From its community down to the place itself. */
export function trailOf(place: Place | undefined): Place[] {
  return place ? [...trailOf(place.parent), place] : [];
}

/** A file that stands for its folder is nothing without the folder's name. */
export function nameOfFile(path: string): string {
  return /[^/]+\/(index|__init__|mod)\.\w+$/.exec(path)?.[0] ?? fileNameOf(path);
}

export function isLeaf({ level, children }: Place): boolean {
  return level === 'symbol' && children.length === 0;
}
