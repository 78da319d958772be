/** Ways to see what an engine has indexed, each of which first lets it catch up with the disk. */

/** The ids of a checkout's symbols, without its modules. */
export async function symbolsIn(engine, choice = {}) {
  const { symbols } = await engine.call('export_graph', choice);
  return symbols
    .filter(({ kind }) => kind !== 'module')
    .map(({ id }) => id)
    .sort();
}

export async function filesIn(engine, choice = {}) {
  const { symbols } = await engine.call('export_graph', choice);
  return [...new Set(symbols.map(({ file_path }) => file_path))].sort();
}

/** The whole graph as sorted lines, so that two can be compared and a difference read. */
export async function graphOf(engine, choice = {}) {
  const { symbols, edges } = await engine.call('export_graph', choice);
  return [...symbols, ...edges].map((each) => JSON.stringify(each)).sort();
}

export async function reportOf(engine, index = 0) {
  return (await engine.call('list_indexed_repositories')).results[index];
}

/** Collects the events of this name from now on. */
export function eventsOf(engine, name: string) {
  const events = [];
  engine.platform.events.on(name, (event) => events.push(event));
  return events;
}

/** A project of `count` Python files, each of which calls into the one before it. */
export function manyFiles(count: number, prefix = 'step') {
  const entries = Array.from({ length: count }, (_, index) => {
    const before = Math.max(0, index - 1);
    const source = `import m${before}\n\ndef ${prefix}${index}():\n    m${before}.${prefix}${before}()\n`;
    return [`m${index}.py`, source];
  });
  return Object.fromEntries(entries);
}
