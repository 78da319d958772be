import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import {
  languageOf,
  partsOf,
  pathIfInside,
  pathIn,
  repositoryPath,
  requireSymbol,
  symbolsCalled,
  type Graph,
  type Node,
} from '../../code';
import { CairnError, nothingIfRefused } from '../../platform/errors';
import { clipped } from '../../platform/wording';
import { isGlob, pathPattern, pathsOverlap } from './path-overlap';
import { covers, distinct, symbolTarget, type SymbolTarget, type Target } from './targets';

/** Endings that make `notes.txt` a file, where `Cart.total` is a symbol. */
const OTHER_FILES = /^\.[\w.-]+$|\.(md|mdx|rst|txt|json|ya?ml|toml|ini|xml|html|s?css|sql|lock)$/i;

/**
 * What each entry of `touched` means in this graph. `claimed` is what the agent has declared
 * before: it tells namesakes apart, and still knows a symbol that the agent has since removed.
 */
export function resolveTouched(
  graph: Graph,
  touched: readonly string[],
  claimed: readonly Target[] = [],
): Target[] {
  return distinct(touched.flatMap((given) => targetsOf(graph, given, claimed)));
}

/** A lock's ID may be any word. One that names no single symbol holds the path of that name too. */
export const resolveLocked: typeof resolveTouched = (graph, [given = ''], claimed) => {
  const path: Target = { kind: 'path', name: pathPattern(graph.checkout.root, given) };
  let target: Target = { kind: 'name', name: given };
  try {
    target = resolveTouched(graph, [given], claimed)[0] ?? path;
  } catch (error) {
    nothingIfRefused(error);
  }
  return target.kind === 'symbol' || isDeepStrictEqual(target, path) ? [target] : [path, target];
};

/** The symbols in a target that exist, each with all that it holds. */
export function* nodesIn(graph: Graph, target: Target): Generator<Node> {
  if (target.kind === 'name') return;
  const path = target.kind === 'symbol' ? target.path : target.name;
  const exact = graph.fileAt(path);
  if (!exact && !isGlob(path)) return;
  for (const file of exact ? [exact] : graph.files()) {
    if (!exact && !pathsOverlap(path, file.path)) continue;
    for (const node of graph.withFields(graph.inFile(file))) {
      if (target.kind === 'path' || covers([target], targetOf(node))) yield node;
    }
  }
}

/** A file need not be indexed, so only a symbol can be unknown. */
export function isUnknown(graph: Graph, target: Target): boolean {
  return target.kind !== 'path' && nodesIn(graph, target).next().done === true;
}

export function targetOf({ file, key }: Node): SymbolTarget {
  return symbolTarget(file.path, key);
}

/** What it means to claim this node. A module stands for its whole file. */
export function claimOn(node: Node): Target {
  return node.key === '' ? { kind: 'path', name: node.file.path } : targetOf(node);
}

function targetsOf(graph: Graph, given: string, claimed: readonly Target[]): Target[] {
  const { root } = graph.checkout;
  if (given.includes('\0')) throw meaningless(given);
  const asPath = (): Target[] => [{ kind: 'path', name: pathPattern(root, given) }];
  if (/[./\\]/.test(given) && isOnDisk(root, given)) return asPath();

  const nodes = symbolsCalled(graph, given);
  const isSymbol = nodes.some(({ key }) => key !== '');
  if (!isSymbol && isOnDisk(root, given)) return asPath();
  if (nodes.length > 0) return [chosenAmong(graph, given, nodes, claimed)];

  const file = pathIn(given);
  if (file === undefined && looksLikePath(given)) return asPath();
  const missing = missingSymbol(graph, given, file);
  if (missing.kind !== 'name') return [missing];
  const meant = claimed.filter((each) => each.kind === 'symbol' && covers([missing], each));
  return meant.length > 0 ? meant : [missing];
}

/** Overloads, and a getter with its setter, are one claim. Other namesakes are an error. */
function chosenAmong(
  graph: Graph,
  given: string,
  nodes: readonly Node[],
  claimed: readonly Target[],
): Target {
  const own = nodes.filter((node) => covers(claimed, targetOf(node)));
  const [first, ...others] = own.length > 0 ? own : nodes;
  const isSame = ({ file, symbol }: Node): boolean =>
    file === first?.file && symbol.qualified_name === first.symbol.qualified_name;
  const isOne = first !== undefined && others.every(isSame);
  const node = isOne ? first : requireSymbol(graph, given);
  const isGroup = isOne && others.length > 0;
  return isGroup ? symbolTarget(node.file.path, node.symbol.qualified_name) : claimOn(node);
}

/** A symbol that is not there gets the id that it would have, if its file or class is known. */
function missingSymbol(graph: Graph, given: string, file: string | undefined): Target {
  const parts = partsOf(file === undefined ? given : given.slice(file.length).replace(/^:+/, ''));
  if (parts.length === 0) throw meaningless(given);
  if (file !== undefined && looksLikePath(file)) {
    const path = repositoryPath(graph.checkout.root, file);
    const [known, namesake] = symbolsCalled(graph, path).filter(({ key }) => key === '');
    return symbolTarget(known && !namesake ? known.file.path : path, parts.join('.'));
  }
  for (let end = parts.length - 1; end > 0; end--) {
    const [owner, namesake] = symbolsCalled(graph, parts.slice(0, end).join('::'));
    if (!owner || namesake) continue;
    const key = [owner.key, ...parts.slice(end)].filter((part) => part !== '').join('.');
    return symbolTarget(owner.file.path, key);
  }
  return { kind: 'name', name: given };
}

function isOnDisk(root: string, given: string): boolean {
  const path = pathIfInside(root, given);
  return path !== undefined && existsSync(join(root, path));
}

function looksLikePath(given: string): boolean {
  if (given.includes('::')) return false;
  return given.includes('/') || isGlob(given) || OTHER_FILES.test(given) || !!languageOf(given);
}

function meaningless(given: string): CairnError {
  return new CairnError(
    'invalid_params',
    `${JSON.stringify(clipped(given, 80))} names no symbol or file.`,
    'Give symbols such as auth::verify_token, files such as src/auth.py, or globs such as src/**.',
    { field: 'touched' },
  );
}
