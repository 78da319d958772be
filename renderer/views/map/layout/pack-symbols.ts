import { hierarchy, pack, type HierarchyCircularNode } from 'd3';
import type { MapSymbol } from '../../../../main/code';
import type { Circle } from './circles';

/** In a file of radius 1 around the origin. */
export interface PackedSymbol extends Omit<MapSymbol, 'children'>, Circle {
  children: PackedSymbol[];
}

/** How much of a circle its children fill. A lone one must not hide the circle that holds it. */
const FILL = { one: 0.72, several: 0.95 };

/** Sizes go in steps and equals stay in the order of the source, so most edits move nothing. */
export function packSymbols(symbols: MapSymbol[]): PackedSymbol[] {
  const file: MapSymbol = { id: '', name: '', kind: 'module', lines: 0, children: symbols };
  const tree = hierarchy(file)
    .sum(({ lines, children }) =>
      children.length > 0 ? 0 : 1.5 ** Math.floor(Math.log2(lines + 3)),
    )
    .sort((a, b) => b.value! - a.value!);
  const root = pack<MapSymbol>()
    .size([2, 2])
    .padding(0.12 / Math.sqrt(tree.leaves().length))(tree);
  return childrenOf(root, { x: 0, y: 0, r: 1 });
}

function childrenOf(node: HierarchyCircularNode<MapSymbol>, place: Circle): PackedSymbol[] {
  const scale = (place.r / node.r) * (node.children?.length === 1 ? FILL.one : FILL.several);
  return (node.children ?? []).map((child) => {
    const circle = {
      x: place.x + (child.x - node.x) * scale,
      y: place.y + (child.y - node.y) * scale,
      r: child.r * scale,
    };
    return { ...child.data, ...circle, children: childrenOf(child, circle) };
  });
}
