import { packSiblings } from 'd3';
import type { MapSymbol } from '../../../../main/code';
import { reachOf, type Circle } from './circles';

/** In a file of radius 1 around the origin. */
export interface PackedSymbol extends Omit<MapSymbol, 'children'>, Circle {
  children: PackedSymbol[];
}

/** How much of a circle its children may fill. A lone one must not hide the circle that holds it. */
const FILL = { one: 0.72, several: 0.95 };
/** On the scale of `radiusOf`. */
const GAP = 0.3;

/**
 * A symbol's area follows its lines, unless what it holds needs more room. Sizes go in steps and
 * equals stay in the order of the source, so most edits move nothing.
 */
export function packSymbols(symbols: MapSymbol[]): PackedSymbol[] {
  const file = packed({ id: '', name: '', kind: 'module', lines: 0, children: symbols });
  return file.children.map((child) => placed(child, { x: 0, y: 0 }, 1 / file.r));
}

/** With its children around its own middle. */
function packed(symbol: MapSymbol): PackedSymbol {
  const children = symbol.children.map(packed).sort((a, b) => b.r - a.r);
  for (const child of children) child.r += GAP / 2;
  packSiblings(children);
  for (const child of children) child.r -= GAP / 2;
  const needed = reachOf(children) / (children.length === 1 ? FILL.one : FILL.several);
  return { ...symbol, x: 0, y: 0, r: Math.max(radiusOf(symbol), needed), children };
}

function radiusOf({ lines }: MapSymbol): number {
  return Math.sqrt(2 ** Math.floor(Math.log2(lines + 3)));
}

function placed(symbol: PackedSymbol, holder: Omit<Circle, 'r'>, scale: number): PackedSymbol {
  const [x, y] = [holder.x + symbol.x * scale, holder.y + symbol.y * scale];
  const children = symbol.children.map((child) => placed(child, { x, y }, scale));
  return { ...symbol, x, y, r: symbol.r * scale, children };
}
