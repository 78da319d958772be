/** Places linked services in columns, callers to the left of what they call. */
import { curveBumpX, group, line, max, mean, sort } from 'd3';
import type { Service, ServiceLink } from '../../../main/code';

export const CARD = { width: 158, height: 48 };
const COLUMN = CARD.width + 58;
const ROW_GAP = 12;
const PORT_GAP = 10;
const LABEL_SIZE = 20;

type Point = [x: number, y: number];

/** Services that are linked to each other, and to no others. */
export interface Island {
  repositories: string[];
  width: number;
  height: number;
  cards: { service: Service; x: number; y: number }[];
  curves: { link: ServiceLink; path: string; label: Point }[];
}

/** A card, or the room that a link keeps free in a column that it passes. */
interface Slot {
  service?: Service;
  column: number;
  /** Its middle. */
  y: number;
  before: Slot[];
  after: Slot[];
}

export function layOut(
  services: readonly Service[],
  links: readonly ServiceLink[],
): { islands: Island[]; alone: Service[] } {
  const between = links.filter(({ from, to }) => from !== to);
  const parts = new Map(services.map((service) => [service.id, [service]]));
  for (const { from, to } of between) {
    const joined = [...new Set([...(parts.get(from) ?? []), ...(parts.get(to) ?? [])])];
    for (const { id } of joined) parts.set(id, joined);
  }
  const all = sort(new Set(parts.values()), (part) => -part.length);
  const linksIn = (part: Service[]) => between.filter(({ from }) => parts.get(from) === part);
  return {
    islands: all.filter((part) => part.length > 1).map((part) => islandOf(part, linksIn(part))),
    alone: all.filter((part) => part.length === 1).flat(),
  };
}

function islandOf(services: Service[], links: ServiceLink[]): Island {
  const columns = columnsOf(services, links);
  const slots = services.map((service) => slotAt(columns.get(service.id) ?? 0, service));
  const slotOf = (id: string) => slots.find(({ service }) => service?.id === id) ?? slotAt(0);
  const routes = links.map((link) => {
    const [left = slotAt(0), right = left] = sort(
      [slotOf(link.from), slotOf(link.to)],
      (slot) => slot.column,
    );
    const passed = Array.from({ length: right.column - left.column - 1 }, (_, index) =>
      slotAt(left.column + index + 1),
    );
    slots.push(...passed);
    const route = [left, ...passed, right];
    route.reduce(
      (earlier, later) => (earlier.after.push(later), later.before.push(earlier), later),
    );
    return { link, route, isBackward: left.service?.id !== link.from };
  });

  const height = arrange(slots);
  const labels: Point[] = [];
  return {
    repositories: [...new Set(services.map(({ repo_id }) => repo_id))],
    width: (max(slots, ({ column }) => column) ?? 0) * COLUMN + CARD.width,
    height,
    cards: sort(
      slots,
      ({ column }) => column,
      ({ y }) => y,
    ).flatMap(({ service, column, y }) =>
      service ? [{ service, x: column * COLUMN, y: y - CARD.height / 2 }] : [],
    ),
    curves: routes.map(({ link, route, isBackward }) => {
      const hasReverse = links.some(({ from, to }) => from === link.to && to === link.from);
      const points = pointsOf(route, hasReverse ? PORT_GAP * (isBackward ? 1 : -1) : 0);
      if (isBackward) points.reverse();
      const label = labelPlace(points, labels);
      labels.push(label);
      return { link, path: line().curve(curveBumpX)(points) ?? '', label };
    }),
  };
}

/** On the straight run of a long link; else along the curve, where no other label is. */
function labelPlace(points: Point[], taken: Point[]): Point {
  const [[x1, y1], [x2, y2]] = points.slice(points.length > 2 ? 1 : 0) as [Point, Point];
  const pointAt = (t: number): Point => [
    x1 + (x2 - x1) * (1.5 * t * (1 - t) + t ** 3),
    y1 + (y2 - y1) * t * t * (3 - 2 * t),
  ];
  const isFree = ([x, y]: Point) =>
    taken.every((other) => Math.hypot(other[0] - x, other[1] - y) >= LABEL_SIZE);
  return [0.5, 0.65, 0.35, 0.75, 0.25].map(pointAt).find(isFree) ?? pointAt(0.5);
}

/** Each service goes right of its furthest caller. A link that closes a cycle points back. */
function columnsOf(services: Service[], links: ServiceLink[]): Map<string, number> {
  const outgoing = group(links, ({ from }) => from);
  const seen = new Set<string>();
  const order: string[] = [];
  const visit = (id: string): void => {
    if (seen.has(id)) return;
    seen.add(id);
    for (const { to } of outgoing.get(id) ?? []) visit(to);
    order.unshift(id);
  };
  const isCalled = ({ id }: Service) => links.some(({ to }) => to === id);
  for (const { id } of sort(services, (service) => Number(isCalled(service)))) visit(id);

  const columns = new Map<string, number>();
  for (const id of order) {
    const others = links.flatMap(({ from, to }) => (to === id ? from : from === id ? to : []));
    columns.set(id, (max(others, (other) => columns.get(other)) ?? -1) + 1);
  }
  return columns;
}

/** Orders each column by where its neighbours are, which undoes most crossings. Gives the height. */
function arrange(slots: Slot[]): number {
  const columns = sort(
    group(slots, ({ column }) => column),
    ([index]) => index,
  ).map(([, own]) => own);
  const sizeOf = ({ service }: Slot) => (service ? CARD.height : PORT_GAP * 2) + ROW_GAP;
  const heightOf = (column: Slot[]) => column.reduce((sum, slot) => sum + sizeOf(slot), -ROW_GAP);
  const height = max(columns, heightOf) ?? 0;

  for (const side of ['before', 'after', 'before', 'after', 'before'] as const) {
    for (const column of side === 'before' ? columns : columns.toReversed()) {
      let top = (height - heightOf(column)) / 2;
      for (const slot of sort(
        column,
        (each) => mean(each[side], ({ y }) => y) ?? each.y,
        ({ y }) => y,
      )) {
        slot.y = top + (sizeOf(slot) - ROW_GAP) / 2;
        top += sizeOf(slot);
      }
    }
  }
  return height;
}

function pointsOf(route: Slot[], shift: number): Point[] {
  const edges = route.flatMap(({ column, y }): Point[] => [
    [column * COLUMN, y + shift],
    [column * COLUMN + CARD.width, y + shift],
  ]);
  return edges.slice(1, -1);
}

function slotAt(column: number, service?: Service): Slot {
  return { service, column, y: 0, before: [], after: [] };
}
