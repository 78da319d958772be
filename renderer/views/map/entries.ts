import type { CodeSymbol, SymbolKind } from '../../../main/code';
import { engine } from '../../engine/engine.svelte';
import { counted } from '../../wording';
import { nameOfFile, trailOf, type Address, type Place, type Scene } from './scene';

/** One row of a list beside the map. */
export interface Entry {
  address: Address;
  name: string;
  /** A community has a hue instead. */
  kind?: SymbolKind;
  hue?: number;
  note?: string;
  count?: { value: number; unit: string };
}

const SYMBOLS_FOUND = 60;

export function entryOf({ level, address, name, kind = 'module', hue, size }: Place): Entry {
  const count = { value: size, unit: level === 'symbol' ? 'line' : 'symbol' };
  if (level === 'community') return { address, name, hue, count };
  return {
    address,
    name,
    kind,
    count,
    note: level === 'file' ? folderOf(address.file) : undefined,
  };
}

export function entryOfSymbol({
  id,
  name,
  qualified_name,
  kind,
  file_path: file,
}: CodeSymbol): Entry {
  if (kind === 'module')
    return { address: { file }, name: nameOfFile(file), kind, note: folderOf(file) };
  const owner = qualified_name.split('.').at(-2);
  return { address: { file, symbol: id }, name, kind, note: owner ?? nameOfFile(file) };
}

export function sizeText(place: Place): string {
  return counted(place.size, place.level === 'symbol' ? 'line' : 'symbol');
}

/** What a place is linked with on this map, the strongest first. */
export async function linkedEntries(repo_id: string, scene: Scene, place: Place): Promise<Entry[]> {
  const { file: file_path, symbol } = place.address;
  if (file_path === undefined) {
    return (scene.communityAt(place)?.links ?? []).flatMap(({ id, incoming, outgoing }) => {
      const other = scene.find({ community: id });
      return other
        ? [{ ...entryOf(other), count: { value: incoming + outgoing, unit: 'link' } }]
        : [];
    });
  }
  const { results } = await engine.invoke('get_map_neighbours', { repo_id, file_path, symbol });
  const holders = new Set(trailOf(place).map(({ address }) => address.symbol ?? address.file));
  return results
    .filter((each) => scene.files.has(each.symbol.file_path) && !holders.has(each.symbol.id))
    .map((each) => ({ ...entryOfSymbol(each.symbol), count: { value: each.links, unit: 'link' } }));
}

/** Communities, files and symbols whose names hold `text`, with exact names first. */
export async function matchingEntries(
  repo_id: string,
  scene: Scene,
  text: string,
): Promise<Entry[]> {
  const wanted = text.toLowerCase();
  const places = [...scene.places, ...scene.files.values()].filter(({ name, address }) =>
    (wanted.includes('/') ? (address.file ?? name) : name).toLowerCase().includes(wanted),
  );
  const { results } = await engine.invoke('find_symbol', {
    repo_id,
    name: text,
    fuzzy: true,
    limit: SYMBOLS_FOUND,
  });
  const symbols = results.filter(
    ({ kind, file_path }) => kind !== 'module' && scene.files.has(file_path),
  );
  const isExact = ({ name }: Entry): number => Number(name === text);
  return [...places.map(entryOf), ...symbols.map(entryOfSymbol)].sort(
    (a, b) => isExact(b) - isExact(a),
  );
}

function folderOf(path = ''): string | undefined {
  return path.slice(0, -nameOfFile(path).length).split('/').at(-2);
}
