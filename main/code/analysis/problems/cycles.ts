/**
 * The groups whose members all reach each other, by Kosaraju's two passes. It keeps its own stack,
 * because a chain of imports can be longer than the call stack allows.
 */
export function cyclesIn<Item>(links: ReadonlyMap<Item, readonly Item[]>): Item[][] {
  const reversed = new Map<Item, Item[]>();
  for (const [from, targets] of links) {
    for (const to of targets) {
      const sources = reversed.get(to) ?? [];
      sources.push(from);
      reversed.set(to, sources);
    }
  }

  const visited = new Set<Item>();
  const finished = [...links.keys()].flatMap((item) => postOrder(item, links, visited));
  const grouped = new Set<Item>();
  return finished
    .reverse()
    .map((item) => postOrder(item, reversed, grouped))
    .filter((group) => group.length > 1);
}

/** What `start` reaches that is not yet `visited`, each after everything that it leads on to. */
function postOrder<Item>(
  start: Item,
  links: ReadonlyMap<Item, readonly Item[]>,
  visited: Set<Item>,
): Item[] {
  const order: Item[] = [];
  const stack: { item: Item; targets: Iterator<Item> }[] = [];
  const enter = (item: Item): void => {
    if (visited.has(item)) return;
    visited.add(item);
    stack.push({ item, targets: (links.get(item) ?? []).values() });
  };

  enter(start);
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const next = top.targets.next();
    if (next.done) {
      order.push(top.item);
      stack.pop();
    } else {
      enter(next.value);
    }
  }
  return order;
}
