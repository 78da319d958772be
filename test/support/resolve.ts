import { extractFacts } from '../../main/code/parsing/extract';
import { languageOf } from '../../main/code/languages';
import { symbolId } from '../../main/code/model';
import { Resolver } from '../../main/code/resolution/resolver';
import { decodeFacts, encodeFacts } from '../../main/code/store/fact-bytes';
import { loadKernel } from '../../native/kernel';
import { filesOf } from './scratch';

type Project = string | Record<string, string>;

const kernel = loadKernel();

export async function factsOf(path: string, text: string) {
  return extractFacts(path, text, await kernel);
}

/** Extracts and resolves a project in memory, with the real parser and resolver. */
export async function resolveProject(project: Project, rootName = 'project') {
  const facts = new Map();
  const resolver = new Resolver((path) => facts.get(path), rootName);
  for (const [path, text] of Object.entries(
    typeof project === 'string' ? filesOf(project) : project,
  )) {
    if (!languageOf(path)) continue;
    facts.set(path, decodeFacts(encodeFacts(await factsOf(path, text))));
    resolver.update(path, undefined, facts.get(path));
  }
  const idOf = ({ path, symbol }) => symbolId(path, facts.get(path).symbols[symbol].key);
  const edges = [];
  const unresolved = [];
  const accesses = [];
  for (const path of facts.keys()) {
    const links = resolver.resolve(path);
    edges.push(
      ...links.edges.map((edge) => ({ ...edge, from: idOf(edge.from), to: idOf(edge.to) })),
    );
    accesses.push(...links.accesses);
    unresolved.push(
      ...links.unresolved.map((call) => ({ ...call, from: idOf({ path, symbol: call.from }) })),
    );
  }
  return { facts, resolver, edges, unresolved, accesses };
}

/** The edges of one kind, sorted, as `from -> to`. A possible one has `~>`. */
export async function edgesIn(project: Project, kind: string) {
  const { edges } = await resolveProject(project);
  return edges
    .filter((edge) => edge.kind === kind)
    .map(describeEdge)
    .sort();
}

/** The calls, sorted. One whose target is unknown reads `from -> ?name`. */
export async function callsIn(project: Project) {
  const { edges, unresolved } = await resolveProject(project);
  return [
    ...edges.filter(({ kind }) => kind === 'calls').map(describeEdge),
    ...unresolved.map(({ from, name }) => `${from} -> ?${name}`),
  ].sort();
}

/** The symbols of a project's files, modules left out, as `kind key start-end`. */
export async function outlineOf(project: Project) {
  const { facts } = await resolveProject(project);
  return [...facts.values()]
    .flatMap(({ symbols }) => symbols.slice(1))
    .map(({ kind, key, startLine, endLine }) => `${kind} ${key} ${startLine}-${endLine}`);
}

function describeEdge({ from, to, confirmed }) {
  return `${from} ${confirmed ? '->' : '~>'} ${to}`;
}

/** Who uses the symbols whose ids end so, imports aside. A possible use has `~` before it. */
export async function usersIn(project: Project) {
  const { edges } = await resolveProject(project);
  return (ending: string) => {
    const found = edges.filter(
      ({ kind, to }) =>
        kind !== 'imports' &&
        (to.endsWith(`:${ending}`) || to.endsWith(`.${ending}`) || to === ending),
    );
    const names = found.map(
      ({ from, confirmed }) => (confirmed ? '' : '~') + from.replace(/^[^:]*:|\(.*\)$/g, ''),
    );
    return [...new Set(names)].sort();
  };
}
