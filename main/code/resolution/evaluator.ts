import { Flag, hasFlag, isNamespace, isTypeOnly, isValueOnly } from '../extraction/declaration';
import type { Expression } from '../extraction/expression';
import { Calls } from './calls/calls';
import { extendedMember } from './calls/extension-functions';
import { namingExternal } from './external-types';
import { Hierarchy } from './lookup/hierarchy';
import { Linkage } from './lookup/linkage';
import { Members } from './lookup/members';
import { Names } from './lookup/names';
import { withTypeArity } from './lookup/namesakes';
import type { Entity, SourceFile } from './source-file';
import {
  classesOf,
  collect,
  definitionOf,
  EXTERNAL,
  EXTERNAL_INSTANCE,
  isDeclared,
  isKnown,
  NO_VALUES,
  substitute,
  UNKNOWN,
  type Bindings,
  type Definition,
  type Value,
  type Values,
} from './value';
import type { Workspace } from './workspace';

/** Inference that goes further than this is given up, and its result is unknown. */
const MAX_DEPTH = 120;
const MAX_STEPS_PER_USE = 20_000;

/** Works out what expressions stand for. One evaluator serves the resolving of one file. */
export class Evaluator {
  readonly names = new Names(this);
  readonly members = new Members(this);
  readonly hierarchy = new Hierarchy(this);
  readonly calls = new Calls(this);
  readonly linkage = new Linkage(this);
  private readonly found = new Map<Expression, Values>();
  private readonly contents = new Map<Entity, Values>();
  private depth = 0;
  private steps = 0;

  constructor(readonly workspace: Workspace) {}

  /** Renews the budget of steps, so that one hopeless site does not starve the next. */
  beginUse(): void {
    this.steps = 0;
  }

  /** Bounds recursion. All that can lead back to itself must pass through here. */
  bounded(compute: () => Values): Values {
    if (this.depth >= MAX_DEPTH || ++this.steps > MAX_STEPS_PER_USE) return UNKNOWN;
    this.depth++;
    const values = compute();
    this.depth--;
    return values;
  }

  /** What an expression names. Imports are followed, but a variable is not yet read. */
  find(file: SourceFile, id: number): Values {
    const expression = file.expression(id);
    const known = this.found.get(expression);
    return known ?? this.remember(this.found, expression, () => this.compute(file, expression));
  }

  /** Like `find`, where a value is meant rather than a type of the same name. */
  findValue(file: SourceFile, id: number): Values {
    const found = withTypeArity(this.find(file, id), 0, file);
    if (!file.language.rules.separatesTypes) return found;
    return preferring(found, (entity) => !isTypeOnly(entity.kind));
  }

  findType(file: SourceFile, id: number): Values {
    const found = withTypeArity(this.find(file, id), 0, file);
    return preferring(found, (entity) => !isValueOnly(entity.kind));
  }

  evaluate(file: SourceFile, id: number): Values {
    return this.read(this.findValue(file, id));
  }

  evaluateAll(file: SourceFile, ids: readonly number[] | undefined): Values {
    return collect(ids, (id) => this.evaluate(file, id));
  }

  /** Replaces each variable and getter with what it holds. */
  read(found: Values): Values {
    if (!found.some(needsReading)) return found;
    return collect(found, (value) => {
      if (value.kind !== 'definition') return [value];
      const { entity, bindings } = value;
      if (entity.kind === 'type') return classesOf(this.instantiate([value]));
      if (!holdsValue(entity)) return [value];
      const held = substitute(this.contentsOf(entity), bindings);
      // Members can be assigned to a variable, whatever it held at first.
      return hasFlag(entity, Flag.HasMembers) ? [value, ...held] : held;
    });
  }

  /** What a variable holds, a function returns or a type stands for, placeholders left in. */
  contentsOf(entity: Entity): Values {
    const known = this.contents.get(entity);
    return known ?? this.remember(this.contents, entity, () => this.computeContents(entity));
  }

  /** A value of each of these types. */
  instantiate(types: Values): Values {
    return collect(types, (type): Values => {
      if (type.kind === 'external') return EXTERNAL_INSTANCE;
      if (type.kind === 'unknown' || type.kind === 'package') return UNKNOWN;
      if (type.kind === 'placeholder') return [{ ...type, ofClass: false }];
      if (type.kind === 'instance') return [type];
      const { entity, bindings } = type;
      if (entity.kind === 'typeParameter') return [{ kind: 'placeholder', entity }];
      if (entity.kind === 'type') return substitute(this.contentsOf(entity), bindings);
      if (isNamespace(entity.kind)) return NO_VALUES;
      if (!holdsValue(entity)) return [{ ...type, kind: 'instance' }];
      const held = substitute(this.contentsOf(entity), bindings);
      return this.bounded(() => this.instantiate(held));
    });
  }

  /** Entities as a look-up yields them: an alias gives way to what it stands for. */
  expose(entities: readonly Entity[], bindings?: Bindings): Values {
    return collect(entities, (entity) => {
      if (entity.kind !== 'alias') return [definitionOf(entity, bindings)];
      return collect(entity.values, (id) => this.find(entity.file, id));
    });
  }

  typeParametersOf(entity: Entity): Entity[] {
    const found = entity.typeParameters?.flatMap((id) => this.find(entity.file, id)) ?? [];
    return found.flatMap((value) => {
      const isParameter = value.kind === 'definition' && value.entity.kind === 'typeParameter';
      return isParameter ? [value.entity] : [];
    });
  }

  private computeContents(entity: Entity): Values {
    const values = this.evaluateAll(entity.file, entity.values);
    if (entity.kind !== 'parameter' || hasFlag(entity, Flag.Typed)) return values;
    return [{ kind: 'placeholder', entity }, ...values];
  }

  private remember<Key>(memory: Map<Key, Values>, key: Key, compute: () => Values): Values {
    // Something that depends on itself adds nothing to its own value.
    memory.set(key, NO_VALUES);
    const values = this.bounded(compute);
    memory.set(key, values);
    return values;
  }

  private compute(file: SourceFile, expression: Expression): Values {
    const entity = (index: number): Entity => this.workspace.entity(file, index);
    switch (expression[0]) {
      case 'unknown':
      case 'spread':
      case 'conformance':
        return UNKNOWN;
      case 'nothing':
      case 'sent':
        return NO_VALUES;
      case 'declared':
        return this.expose(operandsOf(expression).map(entity));
      case 'name':
        return this.names.lookUp(expression[1], entity(expression[2]), expression[3] === 'type');
      case 'builtin':
        return this.names.builtin(expression[1], file);
      case 'module':
        return this.names.module(expression[1], file);
      case 'member':
        return this.members.seenFrom(file, this.evaluate(file, expression[1]), expression[2]);
      case 'optional':
        return this.members.present(this.evaluate(file, expression[1]), expression[2]);
      case 'initialized':
        return this.calls.fieldSetBy(this.evaluate(file, expression[1]), expression[2]);
      case 'present':
      case 'implied':
      case 'possibly':
        return this.find(file, expression[1]).filter(isDeclared);
      case 'extended':
        return extendedMember(file, expression, this);
      case 'call':
      case 'new':
        return this.calls.resultOf(this.calls.siteOf(file, expression));
      case 'named':
      case 'returning':
      case 'literal':
        return this.find(file, expression[1]);
      case 'generic':
        return this.applyTypeArguments(file, expression[1], operandsOf(expression).slice(1));
      case 'instance':
        return this.instanceOf(file, expression[1]);
      case 'classOf':
        return classesOf(this.evaluate(file, expression[1]));
      case 'self':
      case 'super':
        return this.hierarchy.receiverIn(entity(expression[1]), expression[0]);
      case 'either':
        return collect(operandsOf(expression), (id) => this.find(file, id));
      case 'first':
        return this.firstKnown(file, operandsOf(expression));
      case 'expected':
        return this.calls.expectedAt(file, expression[1], Number(expression[2]));
      case 'parameter':
        return this.calls.parameterOf(this.evaluate(file, expression[1]), Number(expression[2]));
      case 'tagged':
        return this.members.tagged(
          this.evaluate(file, expression[1]),
          expression[2],
          expression[3],
        );
      case 'receiver':
        return this.calls.receiverOf(this.evaluate(file, expression[1]));
      case 'guarded':
        return this.calls.provenBy(file, expression[1]);
    }
  }

  private instanceOf(file: SourceFile, id: number): Values {
    const types = this.findType(file, id);
    const isClosed = file.language.rules.librariesAreClosed && file.expression(id)[0] !== 'generic';
    if (isClosed && types[0]?.kind === 'external') return EXTERNAL;
    return namingExternal(this.instantiate(types), file, id);
  }

  private firstKnown(file: SourceFile, ids: number[]): Values {
    let values = NO_VALUES;
    for (const id of ids) {
      values = this.find(file, id);
      if (values.some((value) => isKnown(value) || isDeclared(value))) break;
    }
    return values;
  }

  private applyTypeArguments(file: SourceFile, id: number, typeArguments: number[]): Values {
    const apply = (type: Definition): Value => {
      let parameters: Entity[] | undefined;
      const bindings: Bindings = (placeholder) => {
        parameters ??= this.typeParametersOf(type.entity);
        const position = parameters.indexOf(placeholder);
        if (position === -1) return type.bindings?.(placeholder);
        const argument = typeArguments[position];
        // One that is left out takes its default.
        if (argument === undefined) return this.contentsOf(placeholder);
        return this.bounded(() => this.evaluate(file, argument));
      };
      return { ...type, bindings };
    };
    const types = withTypeArity(this.find(file, id), typeArguments.length, file);
    return types.map((type) => (type.kind === 'definition' ? apply(type) : type));
  }
}

export function holdsValue(entity: Entity): boolean {
  return entity.kind === 'variable' || entity.kind === 'parameter' || hasFlag(entity, Flag.Getter);
}

function needsReading(value: Value): boolean {
  return value.kind === 'definition' && (value.entity.kind === 'type' || holdsValue(value.entity));
}

function operandsOf(expression: Expression): number[] {
  return expression.slice(1) as number[];
}

/** Leaves out the definitions that do not fit, unless that would leave nothing. */
function preferring(values: Values, fits: (entity: Entity) => boolean): Values {
  if (values.length < 2) return values;
  const fitting = values.filter((value) => value.kind !== 'definition' || fits(value.entity));
  return fitting.length > 0 ? fitting : values;
}
