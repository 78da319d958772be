import { CONSTRUCTOR } from '../../extraction/declaration';
import { languageWithId } from '../../languages';
import type { EdgeKind, SymbolKind } from '../../model';
import type { Dispatch } from '../results';
import type { Graph, Node, Site } from './graph';
import {
  accessesLike,
  fieldGuessesFor,
  fieldsLike,
  type UnresolvedAccess,
} from './possible-accesses';
import {
  affinity,
  callsFrom,
  callsNamed,
  candidatesFor,
  guessesFor,
  type UnresolvedCall,
} from './possible-calls';

/** The neighbours of a symbol: stored edges, and what constructors, overrides and guesses add. */

/** Why a step is less than certain. Results call all but `none` possible. */
export const DOUBT = {
  none: 0,
  /** The call is confirmed, but which override runs depends on the object. */
  dispatch: 1,
  /** Matched by name. */
  guess: 2,
  /** Has the name, but other symbols of that name fit better. */
  sameName: 3,
} as const;

export interface Step {
  node: Node;
  edge: EdgeKind;
  direction: 'incoming' | 'outgoing';
  line: number;
  doubt: number;
  /** Orders guesses: the higher, the likelier. */
  affinity: number;
  /** For a guess: how many symbols the call could mean. */
  candidates?: number;
  via?: Dispatch;
  through?: Node;
}

/** Finds the sites that name a symbol itself. */
type Users = (graph: Graph, node: Node) => Step[];

const USE_EDGES: readonly EdgeKind[] = ['calls', 'references'];
export const ACCESS_EDGES: readonly EdgeKind[] = ['reads', 'writes'];
export const SUBTYPE_EDGES: readonly EdgeKind[] = ['extends', 'implements'];

const CONSTRUCTED: ReadonlySet<SymbolKind> = new Set(['class', 'struct']);
const CONTRACTS: ReadonlySet<SymbolKind | undefined> = new Set(['interface', 'trait'] as const);

export function incoming(graph: Graph, node: Node, kinds: readonly EdgeKind[]): Step[] {
  return graph.incoming(node, kinds).map((site) => stepOf(site, 'incoming'));
}

export function outgoing(graph: Graph, node: Node, kinds: readonly EdgeKind[]): Step[] {
  return graph.outgoing(node, kinds).map((site) => stepOf(site, 'outgoing'));
}

export function stepOf({ node, kind, line, confirmed }: Site, direction: Step['direction']): Step {
  const doubt = confirmed ? DOUBT.none : DOUBT.guess;
  return { node, edge: kind, direction, line, doubt, affinity: 0 };
}

/** Everything that may run `node`, read or write it, or hold on to it as a value. */
export function callersOf(graph: Graph, node: Node): Step[] {
  return callersAmong(graph, node, directCallersOf);
}

/** The same, from only the sites that `usersOf` gives. */
export function callersAmong(graph: Graph, node: Node, usersOf: Users): Step[] {
  const direct = graph.memo(usersOf, node);
  if (isConstructor(node)) return direct.concat(constructionsReaching(graph, node, usersOf));
  if (node.symbol.kind === 'method')
    return direct.concat(callersThroughBases(graph, node, usersOf));
  if (node.symbol.kind === 'field') return direct.concat(usersOfSameField(graph, node, usersOf));
  const constructors = constructorsOf(graph, node);
  const builders = constructors
    .flatMap((own) => usersOf(graph, own))
    .filter((step) => step.edge === 'calls' || !constructors.includes(step.node));
  return direct.concat(builders);
}

/** The unresolved calls and accesses of this symbol's name that `callersOf` leaves out. */
export function sameNameCallersOf(graph: Graph, node: Node): Step[] {
  const named = typeBuiltBy(graph, node) ?? node;
  if (named.symbol.kind === 'module') return [];
  const covered = [named, ...basesOf(graph, named)];
  if (node.symbol.kind === 'field') covered.push(...graph.memo(overridersOf, node));
  const isCovered = (guesses: Node[]): boolean => guesses.some((guess) => covered.includes(guess));
  return [
    ...callsNamed(graph, named.symbol.name, named.file.path)
      .filter((call) => !isCovered(guessesFor(graph, call)))
      .map((call) => callerStep(graph, call, node, DOUBT.sameName)),
    ...accessesLike(graph, node)
      .filter((access) => !isCovered(fieldGuessesFor(graph, access)))
      .map((access) => accessStep(graph, access, node, DOUBT.sameName)),
  ];
}

export function calleesOf(graph: Graph, node: Node): Step[] {
  const guesses = callsFrom(graph, node).flatMap((call) =>
    guessesFor(graph, call).map((target) => ({
      ...stepOf({ node: target, kind: 'calls', line: call.line, confirmed: false }, 'outgoing'),
      affinity: affinity(graph, node.file, target.file),
      candidates: candidatesFor(graph, call).length,
    })),
  );
  return outgoing(graph, node, USE_EDGES).concat(guesses);
}

/** The callees, and what else may run in their place. */
export function reachableFrom(graph: Graph, node: Node, callees = calleesOf(graph, node)): Step[] {
  const indirect = callees.flatMap((step) => {
    if (step.edge === 'calls' && CONSTRUCTED.has(step.node.symbol.kind)) {
      const constructors = graph.memo(constructorsRunBy, step.node);
      return constructors.map((constructor) =>
        inherited({ ...step, node: constructor }, step.node),
      );
    }
    if (step.node.symbol.kind !== 'method' || !dispatches(graph, node, step.node)) return [];
    const overriders = graph.memo(overridersOf, step.node);
    return overriders.map((override) => dispatched(graph, { ...step, node: override }, step.node));
  });
  return callees.concat(indirect);
}

export function constructorsOf(graph: Graph, node: Node): Node[] {
  if (!CONSTRUCTED.has(node.symbol.kind)) return [];
  const inside = graph.childrenOf(node).filter((child) => isConstructor(child));
  const outside = inside
    .flatMap((announced) => endsOf(graph.incoming(announced, ['references'])))
    .filter((other) => other.parentRow !== node.row && typeBuiltBy(graph, other) === node);
  return inside.concat(outside);
}

export function isConstructor({ symbol, file }: Node): boolean {
  if (symbol.kind !== 'method') return false;
  const names = languageWithId(file.language)?.constructorNames ?? [];
  const hasTypeName = symbol.qualified_name.split('.').at(-2) === symbol.name;
  return names.includes(symbol.name) || (hasTypeName && names.includes(CONSTRUCTOR));
}

/** A constructor's type. One that is defined outside it refers to its announcement inside. */
export function typeBuiltBy(graph: Graph, node: Node): Node | undefined {
  if (!isConstructor(node)) return undefined;
  const parent = graph.parentOf(node);
  if (parent?.symbol.kind !== 'module' && parent?.symbol.kind !== 'namespace') return parent;
  const announced = endsOf(graph.outgoing(node, ['references'])).find(
    (other) => other.symbol.name === node.symbol.name && isConstructor(other),
  );
  return announced && graph.parentOf(announced);
}

function callerStep(graph: Graph, call: UnresolvedCall, target: Node, doubt: number): Step {
  return {
    node: graph.node(call.sourceRow),
    edge: 'calls',
    direction: 'incoming',
    line: call.line,
    doubt,
    affinity: affinity(graph, call.file, target.file),
    candidates: candidatesFor(graph, call).length,
  };
}

function directCallersOf(graph: Graph, node: Node): Step[] {
  const guesses = callsNamed(graph, node.symbol.name, node.file.path)
    .filter((call) => guessesFor(graph, call).includes(node))
    .map((call) => callerStep(graph, call, node, DOUBT.guess));
  const accesses = accessesLike(graph, node)
    .filter(
      (access) => access.sourceRow !== node.row && fieldGuessesFor(graph, access).includes(node),
    )
    .map((access) => accessStep(graph, access, node, DOUBT.guess));
  return incoming(graph, node, [...USE_EDGES, ...ACCESS_EDGES]).concat(guesses, accesses);
}

function accessStep(graph: Graph, access: UnresolvedAccess, target: Node, doubt: number): Step {
  return {
    node: graph.node(access.sourceRow),
    edge: access.kind,
    direction: 'incoming',
    line: access.line,
    doubt,
    affinity: affinity(graph, access.file, target.file),
    candidates: fieldsLike(graph, access).length,
  };
}

/** A field that a subtype declares again is still one place in each of its objects. */
function usersOfSameField(graph: Graph, field: Node, usersOf: Users): Step[] {
  return [...basesOf(graph, field), ...graph.memo(overridersOf, field)].flatMap((other) =>
    graph.memo(usersOf, other).map((step) => dispatched(graph, step, other)),
  );
}

function callersThroughBases(graph: Graph, method: Node, usersOf: Users): Step[] {
  return basesOf(graph, method).flatMap((base) =>
    graph
      .memo(usersOf, base)
      .filter((step) => step.node !== method && dispatches(graph, step.node, base))
      .map((step) => dispatched(graph, step, base)),
  );
}

/** An override that calls the body it overrides does so through `super`, which runs no other. */
function dispatches(graph: Graph, caller: Node, base: Node): boolean {
  if (isConstructor(base)) return false;
  const hasNoBody = isContract(graph, base) || /\babstract\b/.test(base.symbol.signature);
  return hasNoBody || !basesOf(graph, caller).includes(base);
}

function dispatched(graph: Graph, step: Step, base: Node): Step {
  const via = isContract(graph, base) ? 'interface' : 'override';
  return { ...step, doubt: Math.max(step.doubt, DOUBT.dispatch), via, through: base };
}

function isContract(graph: Graph, member: Node): boolean {
  return CONTRACTS.has(graph.parentOf(member)?.symbol.kind);
}

/** Calls that name the class, or a subclass that has no constructor of its own. */
function constructionsReaching(graph: Graph, constructor: Node, usersOf: Users): Step[] {
  const owner = typeBuiltBy(graph, constructor);
  if (!owner) return [];
  const constructions = (type: Node): Step[] =>
    usersOf(graph, type).filter((step) => step.edge === 'calls');
  const heirs = closure(owner, (type) =>
    endsOf(graph.incoming(type, ['extends'])).filter(
      (subtype) => constructorsOf(graph, subtype).length === 0,
    ),
  );
  return constructions(owner).concat(
    heirs.flatMap((heir) => constructions(heir).map((step) => inherited(step, heir))),
  );
}

function constructorsRunBy(graph: Graph, type: Node): Node[] {
  const bases = closure(type, (each) =>
    constructorsOf(graph, each).length > 0 ? [] : endsOf(graph.outgoing(each, ['extends'])),
  );
  return [type, ...bases].flatMap((each) => constructorsOf(graph, each));
}

function inherited(step: Step, type: Node): Step {
  if (step.direction === 'outgoing' && step.node.parentRow === type.row) return step;
  return { ...step, via: 'inherited_constructor', through: type };
}

function basesOf(graph: Graph, node: Node): Node[] {
  const { kind } = node.symbol;
  return kind === 'method' || kind === 'field' ? graph.memo(overriddenBy, node) : [];
}

function overriddenBy(graph: Graph, method: Node): Node[] {
  return closure(method, (each) => endsOf(graph.outgoing(each, ['overrides'])));
}

function overridersOf(graph: Graph, method: Node): Node[] {
  return closure(method, (each) => endsOf(graph.incoming(each, ['overrides'])));
}

function endsOf(sites: Site[]): Node[] {
  return sites.map((site) => site.node);
}

/** All that `next` leads to from `start`, without `start`. */
function closure(start: Node, next: (node: Node) => Node[]): Node[] {
  const found = new Set([start]);
  for (const node of found) for (const neighbour of next(node)) found.add(neighbour);
  found.delete(start);
  return [...found];
}
