import { Flag, hasFlag } from '../../extraction/declaration';
import { Protocol, type Expression } from '../../extraction/expression';
import { parameterFor, parametersOf, type CallSite } from './call-site';
import type { Evaluator } from '../evaluator';
import { bindArguments } from './inference';
import { namingExternal } from '../external-types';
import { chooseOverloads } from './overloads';
import { isStandard } from '../prelude';
import type { SourceFile } from '../source-file';
import {
  classesOf,
  collect,
  EXTERNAL,
  EXTERNAL_INSTANCE,
  isClass,
  isFunction,
  isOverload,
  isType,
  NO_VALUES,
  substitute,
  UNKNOWN,
  type Definition,
  type External,
  type Value,
  type Values,
} from '../value';

/** Works out what a call runs, what it returns and what it expects. */
export class Calls {
  constructor(private readonly evaluator: Evaluator) {}

  siteOf(file: SourceFile, expression: Expression): CallSite {
    const [callee = -1, ...args] = expression.slice(1) as number[];
    const wrapper = file.expression(callee);
    const expected = wrapper[0] === 'returning' ? wrapper[2] : undefined;
    return { file, isConstruction: expression[0] === 'new', callee, arguments: args, expected };
  }

  /** The functions and classes that calling these values runs. */
  callablesOf(values: Values, site: CallSite): Values {
    const callables = collect(values, (value) => this.asCallable(value, site.isConstruction));
    return chooseOverloads(callables, site, this.evaluator);
  }

  /** The constructors that building `type` runs: its own, or else those that it inherits. */
  constructorsOf(type: Definition, site: CallSite): Values {
    const instance: Values = [{ ...type, kind: 'instance', role: undefined }];
    for (const name of type.entity.file.language.constructorNames) {
      const found = this.evaluator.members.present(instance, name);
      if (found.length > 0) return chooseOverloads(found, site, this.evaluator);
    }
    return NO_VALUES;
  }

  /** An argument is no field if a constructor of the project's own has a parameter of its name. */
  fieldSetBy(callees: Values, name: string): Values {
    const { members } = this.evaluator;
    return collect(callees.filter(isClass), (type) => {
      const instance: Values = [{ ...type, kind: 'instance' }];
      const takesIt = type.entity.file.language.constructorNames
        .flatMap((constructor) => members.present(instance, constructor))
        .some(
          (found) =>
            isFunction(found) && parametersOf(found.entity).some((each) => each.name === name),
        );
      return takesIt ? NO_VALUES : members.present(instance, name);
    });
  }

  resultOf(site: CallSite): Values {
    if (site.file.language.rules.callsConvert) {
      const types = this.evaluator.findValue(site.file, site.callee).filter(isType);
      if (types.length > 0) return this.evaluator.instantiate(types);
    }
    const callees = this.calleesAt(site);
    const results = collect(callees, (callee) => this.resultOfOne(callee, site));
    // Only one of the overloads runs, so results of several types are a guess and no union.
    const isGuess =
      results.length > 1 &&
      site.file.language.rules.linksByInclusion &&
      callees.filter(isOverload).length > 1 &&
      new Set(results.map((result) => 'entity' in result && result.entity)).size > 1;
    return isGuess ? UNKNOWN : results;
  }

  resultWithoutArguments(values: Values): Values {
    return collect(values, (value) => {
      if (value.kind !== 'definition' && value.kind !== 'instance') return UNKNOWN;
      const site = { file: value.entity.file, isConstruction: false, callee: -1, arguments: [] };
      return collect(this.callablesOf([value], site), (callee) => this.resultOfOne(callee, site));
    });
  }

  /** The type that the call `id` expects of its argument at `position`. */
  expectedAt(file: SourceFile, id: number, position: number): Values {
    const site = this.siteOf(file, file.expression(id));
    const functions = collect(this.calleesAt(site), (callee) =>
      isClass(callee) ? this.constructorsOf(callee, site) : [callee],
    );
    return collect(functions, (callee) => {
      if (callee.kind !== 'definition') return UNKNOWN;
      const parameter = parameterFor(callee.entity, site, position);
      if (!parameter || !hasFlag(parameter, Flag.Typed)) return UNKNOWN;
      const bindings = bindArguments(callee, site, this.evaluator);
      return substitute(this.evaluator.contentsOf(parameter), bindings);
    });
  }

  /** The declared type of these functions' parameter at `position`. */
  parameterOf(functions: Values, position: number): Values {
    const callables = collect(functions, (value) => this.asCallable(value, false));
    const types = collect(callables, (callee) => {
      if (callee.kind !== 'definition') return NO_VALUES;
      const parameter = parametersOf(callee.entity)[position];
      if (!parameter || !hasFlag(parameter, Flag.Typed)) return NO_VALUES;
      return substitute(this.evaluator.contentsOf(parameter), callee.bindings);
    });
    return types.length > 0 ? types : UNKNOWN;
  }

  /** The type on which these functions are called. */
  receiverOf(functions: Values): Values {
    return collect(functions, (callee) => {
      if (callee.kind !== 'definition') return NO_VALUES;
      const { file, receives } = callee.entity;
      return substitute(this.evaluator.evaluateAll(file, receives), callee.bindings);
    });
  }

  /** What the call `id` proves of its first argument, if it calls a type guard. */
  provenBy(file: SourceFile, id: number): Values {
    const site = this.siteOf(file, file.expression(id));
    return collect(this.calleesAt(site), (callee) => {
      if (callee.kind !== 'definition') return NO_VALUES;
      const proven = this.evaluator.evaluateAll(callee.entity.file, callee.entity.proves);
      return substitute(proven, bindArguments(callee, site, this.evaluator));
    });
  }

  private calleesAt(site: CallSite): Values {
    return this.callablesOf(this.evaluator.evaluate(site.file, site.callee), site);
  }

  /** The functions that calling one value runs, before overloads are chosen. */
  asCallable(value: Value, isConstruction: boolean): Values {
    const { evaluator } = this;
    if (value.kind === 'placeholder' && value.ofClass) {
      return classesOf(evaluator.contentsOf(value.entity));
    }
    if (value.kind === 'package') return NO_VALUES;
    if (value.kind === 'definition') {
      return value.entity.kind === 'function' || isClass(value) ? [value] : NO_VALUES;
    }
    if (value.kind !== 'instance') return [value];
    const { rules } = value.entity.file.language;
    const name = isConstruction ? Protocol.Constructed : (rules.callMethod ?? Protocol.Called);
    const signatures = evaluator.read(evaluator.members.present([value], name));
    return signatures.length > 0 ? signatures : UNKNOWN;
  }

  /** Whether nothing of the project's goes into a library's function, so that none can come out. */
  private staysInLibrary(
    { reach }: External,
    { file, callee, arguments: given }: CallSite,
  ): boolean {
    if (!file.language.rules.librariesAreClosed || reach !== Infinity) return false;
    const isPlain = (value: Value): boolean =>
      value.kind === 'external' ||
      (value.kind === 'instance' && isStandard(value.entity) && !value.bindings);
    return (
      file.expression(callee)[0] !== 'generic' &&
      given.every((id) => this.evaluator.evaluate(file, id).every(isPlain))
    );
  }

  private resultOfOne(callee: Value, site: CallSite): Values {
    const { evaluator } = this;
    if (callee.kind === 'external' && this.staysInLibrary(callee, site)) return EXTERNAL;
    if (callee.kind === 'external' && site.isConstruction) {
      return namingExternal(EXTERNAL_INSTANCE, site.file, site.callee);
    }
    if (callee.kind !== 'definition') return UNKNOWN;

    if (isClass(callee)) {
      const [constructor] = this.constructorsOf(callee, site);
      const source = constructor?.kind === 'definition' ? constructor.entity : callee.entity;
      const bindings = bindArguments({ ...callee, entity: source }, site, evaluator);
      return [{ ...callee, kind: 'instance', bindings }];
    }
    const { entity } = callee;
    // An ordinary function can serve as a constructor, with members on its prototype.
    if (site.isConstruction && !hasFlag(entity, Flag.Typed)) return [{ kind: 'instance', entity }];
    return substitute(evaluator.contentsOf(entity), bindArguments(callee, site, evaluator));
  }
}
