import { Flag, hasFlag } from '../../extraction/declaration';
import { Protocol } from '../../extraction/expression';
import { parameterFor, parametersOf, type CallSite } from './call-site';
import type { Evaluator } from '../evaluator';
import type { Entity } from '../source-file';
import {
  collect,
  isKnown,
  NO_VALUES,
  substitute,
  type Bindings,
  type Definition,
  type Instance,
  type Value,
  type Values,
} from '../value';

/** How far inside a parameter's type a type parameter is looked for. */
const MAX_NESTING = 3;

/** Adds to a callee's bindings what the arguments at one site say about its placeholders. */
export function bindArguments(callee: Definition, site: CallSite, evaluator: Evaluator): Bindings {
  const inferred = new Map<Entity, Values | undefined>();
  return (placeholder) => {
    const given = callee.bindings?.(placeholder);
    if (given || site.arguments.length === 0) return given;
    if (!inferred.has(placeholder)) {
      inferred.set(placeholder, undefined);
      const inference = new Inference(placeholder, evaluator);
      const values = evaluator.bounded(() => inference.fromArguments(callee.entity, site));
      if (values.length > 0) inferred.set(placeholder, values);
    }
    return inferred.get(placeholder);
  };
}

/** Adds to an extension function's bindings what its receiver says about its type parameters. */
export function bindReceiver(callee: Definition, receiver: Values, evaluator: Evaluator): Bindings {
  const { file, receives } = callee.entity;
  return (placeholder) => {
    const given = callee.bindings?.(placeholder);
    if (given || placeholder.kind !== 'typeParameter') return given;
    const inference = new Inference(placeholder, evaluator);
    const wanted = evaluator.evaluateAll(file, receives);
    const values = evaluator.bounded(() => inference.match(wanted, () => receiver, MAX_NESTING));
    return values.length > 0 ? values : undefined;
  };
}

/** Adds to a receiver's bindings what it says about the type parameters that extensions declare. */
export function bindExtensions(
  receiver: Definition | Instance,
  evaluator: Evaluator,
): Bindings | undefined {
  const { entity, bindings } = receiver;
  if (!bindings || !entity.file.language.rules.extensionsConform) return bindings;
  return (placeholder) => {
    const given = bindings(placeholder);
    if (given || placeholder.kind !== 'typeParameter' || placeholder.owner === undefined)
      return given;
    const extended = evaluator.contentsOf(evaluator.workspace.ownerOf(placeholder));
    const self = (): Values => [{ ...receiver, kind: 'instance' }];
    const values = new Inference(placeholder, evaluator).match(extended, self, MAX_NESTING);
    return values.length > 0 ? values : undefined;
  };
}

/** Finds what one placeholder stands for, by laying arguments over their parameters' types. */
class Inference {
  constructor(
    private readonly placeholder: Entity,
    private readonly evaluator: Evaluator,
  ) {}

  fromArguments(callee: Entity, site: CallSite): Values {
    const { placeholder, evaluator } = this;
    const isOwnParameter = parametersOf(callee).includes(placeholder);
    if (!isOwnParameter && placeholder.kind !== 'typeParameter') return NO_VALUES;

    const pairs = site.arguments.map((id, position) => ({
      parameter: parameterFor(callee, site, position),
      argument: () => evaluator.evaluate(site.file, id),
      isLiteral:
        site.file.expression(id)[0] === 'declared' && isCallback(evaluator.find(site.file, id)),
    }));
    // A callback's own parameters may be waiting for this answer, so callbacks are asked last.
    for (const { parameter, argument } of pairs.sort((a, b) => +a.isLiteral - +b.isLiteral)) {
      if (parameter === placeholder) return argument();
      if (isOwnParameter || !parameter || !hasFlag(parameter, Flag.Typed)) continue;
      const values = this.match(evaluator.contentsOf(parameter), argument, MAX_NESTING);
      if (values.some(isKnown)) return values;
    }
    const { expected } = site;
    if (isOwnParameter || expected === undefined) return NO_VALUES;
    const expectedType = (): Values => evaluator.evaluate(site.file, expected);
    return this.match(evaluator.contentsOf(callee), expectedType, MAX_NESTING);
  }

  match(types: Values, given: () => Values, depth: number): Values {
    if (depth < 0) return NO_VALUES;
    // In `T | Promise<T>` the more exact shape goes first.
    const shaped = collect(types, (type) => this.matchShape(type, given, depth));
    if (shaped.some(isKnown)) return shaped;
    const bare = types.find(
      (type) => type.kind === 'placeholder' && type.entity === this.placeholder,
    );
    if (bare?.kind !== 'placeholder') return NO_VALUES;
    return bare.ofClass ? this.evaluator.instantiate(given()) : given();
  }

  private matchShape(type: Value, given: () => Values, depth: number): Values {
    const { evaluator } = this;
    if (type.kind === 'definition' && type.entity.kind === 'function') {
      const returned = substitute(evaluator.contentsOf(type.entity), type.bindings);
      return this.match(returned, () => evaluator.calls.resultWithoutArguments(given()), depth - 1);
    }
    if (type.kind !== 'instance' || !type.bindings) return NO_VALUES;
    // A callback stands in for an interface or delegate that has one method.
    const signatures = evaluator.members.present([type], Protocol.Called);
    if (signatures.length > 0 && isCallback(given())) return this.match(signatures, given, depth);
    return collect(evaluator.typeParametersOf(type.entity), (parameter) => {
      const givenArgument = (): Values =>
        collect(given(), (value) => {
          const view = value.kind === 'instance' && evaluator.hierarchy.viewAs(value, type.entity);
          return (view && view.bindings?.(parameter)) || NO_VALUES;
        });
      return this.match(type.bindings?.(parameter) ?? NO_VALUES, givenArgument, depth - 1);
    });
  }
}

function isCallback([value]: Values): boolean {
  return value?.kind === 'definition' && value.entity.kind === 'function';
}
