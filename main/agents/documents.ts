/** What each agent reads of a project without being told. */
import { childOf, parentOf } from '../platform/paths';
import { thisMachine } from './connect';
import { AGENTS } from './supported';

export function memoryFolders(project: string): { agent: string; folder: string }[] {
  const machine = thisMachine();
  return AGENTS.flatMap(({ id, memory }) =>
    memory ? { agent: id, folder: memory(machine, project) } : [],
  );
}

/** `client` is an agent's id, or its MCP client's name. Its own memory is among the files as `ID:NAME`. */
export function loadedBy(
  client: string,
  files: ReadonlyMap<string, { includes: string[]; isLink?: true }>,
  folder: string,
): Set<string> {
  const agent = AGENTS.find(({ id, clientName }) => id === client || clientName.test(client));
  if (!agent) return new Set();
  const isLoaded = (path: string): boolean =>
    path.startsWith(`${agent.id}:`) ||
    agent.loads.some(({ files: pattern, unless = [], onlyAbove }) => {
      const home = parentOf(path);
      const isHidden = unless.some((name) => files.has(childOf(home, name)));
      const isAbove = home === '' || `${folder}/`.startsWith(`${home}/`);
      return pattern.test(path) && !isHidden && (isAbove || !onlyAbove);
    });
  const loaded = new Set([...files.keys()].filter(isLoaded));
  for (const path of loaded) {
    const { includes = [], isLink } = files.get(path) ?? {};
    if (isLink ?? agent.followsImports) for (const each of includes) loaded.add(each);
  }
  return loaded;
}
