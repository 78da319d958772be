import { embeddingKey, requirementKey } from '../../extraction/declaration';
import { parametersOf } from '../calls/call-site';
import type { Evaluator } from '../evaluator';
import { append } from '../groups';
import { nearestFew } from '../lookup/namesakes';
import type { Entity, SourceFile } from '../source-file';

export interface StructuralLink {
  kind: 'implements' | 'overrides';
  from: Entity;
  to: Entity;
  confirmed: boolean;
}

interface MethodSet {
  methods: Map<string, Entity>;
  /** False when it embeds a library's type, whose methods are not listed anywhere. */
  isWhole: boolean;
}

/** Where more files than this ask for one method, only the nearest are compared. */
const MAX_CANDIDATE_FILES = 64;
/** How many interfaces that ask for the very same method are compared. */
const MAX_ALIKE = 128;
/** In a shape, a type parameter of the interface, which may stand for any type. */
const ANY_TYPE = '?';

/** Matches types with the interfaces whose methods they have, though neither names the other. */
export class MethodSets {
  private readonly sets = new Map<Entity, MethodSet>();
  private readonly candidates = new Map<string, Entity[]>();
  private readonly shapes = new Map<string, Map<string, Entity[]>>();
  private readonly satisfied = new Map<Entity, Entity[]>();

  constructor(private readonly evaluator: Evaluator) {}

  /** The links that start at the types and methods of one file. */
  *linksOf(file: SourceFile): Generator<StructuralLink> {
    for (const entity of file.entities) {
      if (entity.symbol === undefined) continue;
      if (entity.kind === 'class' || entity.kind === 'interface') yield* this.linksOfType(entity);
      else if (entity.signature !== undefined) yield* this.linksOfMethod(entity);
    }
  }

  private *linksOfType(type: Entity): Generator<StructuralLink> {
    const { hierarchy } = this.evaluator;
    for (const to of this.interfacesOf(type)) {
      // What an interface embeds, it already extends.
      const embeds = hierarchy.lineageOf(type).types.some(({ entity }) => entity === to);
      if (embeds && type.kind === 'interface') continue;
      yield { kind: 'implements', from: type, to, confirmed: this.methodSetOf(to).isWhole };
    }
  }

  private *linksOfMethod(method: Entity): Generator<StructuralLink> {
    const owner = this.evaluator.workspace.ownerOf(method);
    const links: StructuralLink[] = [];
    for (const receiver of this.evaluator.hierarchy.receiverIn(owner, 'self')) {
      if (receiver.kind !== 'instance') continue;
      for (const wanted of this.interfacesOf(receiver.entity)) {
        const { methods, isWhole } = this.methodSetOf(wanted);
        const to = methods.get(method.name);
        if (to) links.push({ kind: 'overrides', from: method, to, confirmed: isWhole });
      }
    }
    // Of two links to one method, the first is kept.
    yield* links.sort((a, b) => Number(b.confirmed) - Number(a.confirmed));
  }

  private interfacesOf(type: Entity): Entity[] {
    let found = this.satisfied.get(type);
    if (found) return found;
    this.satisfied.set(type, (found = []));
    const { methods } = this.methodSetOf(type);
    const candidates = new Set(
      [...methods.values()].flatMap((method) => this.interfacesAskingFor(method, type.file)),
    );
    for (const candidate of candidates) {
      if (candidate === type || !this.satisfies(type, candidate)) continue;
      found.push(candidate);
      const embedders = this.interfacesUnder(embeddingKey(candidate.name), type.file);
      for (const embedder of embedders) candidates.add(embedder);
    }
    return found;
  }

  private satisfies(type: Entity, wanted: Entity): boolean {
    const { methods, isWhole } = this.methodSetOf(type);
    const required = [...this.methodSetOf(wanted).methods.values()];
    // Only a type with methods to spare can meet what a library's interface adds.
    const hasSpare = type.kind === 'class' && (!isWhole || methods.size > required.length);
    if (!this.methodSetOf(wanted).isWhole && !hasSpare) return false;
    this.evaluator.beginUse();
    return (
      required.length > 0 &&
      required.every((method) => fitsShape(methods.get(method.name), method)) &&
      required.every((method) => !this.differInTypes(methods.get(method.name) ?? method, method))
    );
  }

  /** Shapes leave out packages, so two types of one name are told apart here. */
  private differInTypes(method: Entity, wanted: Entity): boolean {
    const typesOf = (signature: Entity) =>
      [signature, ...parametersOf(signature)].map((each) => this.evaluator.contentsOf(each));
    const given = typesOf(method);
    return typesOf(wanted).some((types, position) => {
      const [one] = types;
      const [other] = given[position] ?? [];
      if (one?.kind === 'external') return other?.kind === 'instance' && other.entity.name !== '';
      if (one?.kind !== 'instance' || one.entity.name === '') return false;
      if (other?.kind !== 'instance') return other?.kind === 'external';
      return (
        one.entity !== other.entity &&
        one.entity.owner !== undefined &&
        (one.entity.package ?? one.entity) !== (other.entity.package ?? other.entity)
      );
    });
  }

  /** They are sorted by shape once, so that no type is compared with every interface. */
  private interfacesAskingFor({ name, signature = '' }: Entity, from: SourceFile): Entity[] {
    const id = `${from.path} ${name}`;
    let byShape = this.shapes.get(id);
    if (!byShape) {
      this.shapes.set(id, (byShape = new Map<string, Entity[]>()));
      for (const candidate of this.interfacesUnder(requirementKey(name), from)) {
        const shape = this.methodSetOf(candidate).methods.get(name)?.signature;
        if (shape === undefined) continue;
        append(byShape, shape.includes(ANY_TYPE) ? ANY_TYPE : shape, candidate);
      }
    }
    return [signature, ANY_TYPE].flatMap((shape) => byShape.get(shape)?.slice(0, MAX_ALIKE) ?? []);
  }

  private interfacesUnder(key: string, from: SourceFile): Entity[] {
    const { workspace } = this.evaluator;
    const id = `${from.path} ${key}`;
    let found = this.candidates.get(id);
    if (found) return found;
    found = nearestFew(workspace.providers(key), from, MAX_CANDIDATE_FILES).flatMap((path) => {
      const file = workspace.source(path);
      if (!file) return [];
      const module = workspace.entity(file, 0);
      return workspace
        .memberNames(module)
        .flatMap((name) => workspace.membersNamed(module, name))
        .filter(({ kind }) => kind === 'interface');
    });
    this.candidates.set(id, found);
    return found;
  }

  private methodSetOf(type: Entity): MethodSet {
    let set = this.sets.get(type);
    if (set) return set;
    const { hierarchy, workspace } = this.evaluator;
    this.evaluator.beginUse();
    const { types, hasExternalBase } = hierarchy.lineageOf(type);
    set = { methods: new Map(), isWhole: !hasExternalBase };
    for (const { entity } of types) {
      for (const name of workspace.memberNames(entity)) {
        const [method] = workspace.membersNamed(entity, name);
        if (method?.signature !== undefined && !set.methods.has(name))
          set.methods.set(name, method);
      }
    }
    this.sets.set(type, set);
    return set;
  }
}

function fitsShape(method: Entity | undefined, wanted: Entity): boolean {
  const [given, required = ''] = [method?.signature, wanted.signature];
  if (given === undefined) return false;
  if (given === required) return true;
  const pieces = required.split(ANY_TYPE);
  if (pieces.length === 1 || method?.parameters?.length !== wanted.parameters?.length) return false;
  let offset = 0;
  for (const [index, piece] of pieces.entries()) {
    const start = given.indexOf(piece, offset);
    if (start === -1 || (index === 0 && start > 0)) return false;
    offset = start + piece.length + 1;
  }
  return given.endsWith(pieces.at(-1) ?? '');
}
