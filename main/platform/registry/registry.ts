import { CairnError } from '../errors';
import type { Logger } from '../log';
import { clipped, likelyMeant } from '../wording';
import { guardAnswer, guardError, guardInput } from './guarding';
import { readInput } from './input';
import type { Caller, Operation } from './operation';

export interface Answer {
  result: unknown;
  toText: () => string;
}

/** A call whose input is valid. */
export interface Call {
  operation: Operation;
  input: Record<string, unknown>;
  caller: Caller;
  /** The agent that calls, as its input or its transport names it. */
  agentId: string | undefined;
}

export type Asker = Pick<Call, 'caller' | 'agentId'>;

/** Sees every call, whatever its operation. One that throws is logged, and the call goes on. */
export interface CallObserver {
  before?(call: Call): void;
  /** Only for a call that succeeded. It may give an answer to send instead. */
  after?(call: Call, answer: Answer): Answer | void;
  /** For any failure. Invalid input is given as none. It may give an error to send instead. */
  refused?(call: Call, error: CairnError): CairnError | void;
}

/** All that a transport knows of the features. */
export interface Registry {
  readonly operations: readonly Operation[];
  /** Validates the input, runs the operation and masks the answer. It throws only `CairnError`s. */
  call(name: string, input: unknown, caller: Caller): Promise<Answer>;
}

export function createRegistry<Services>(
  operations: readonly Operation<Services>[],
  services: Services,
  log: Logger,
  observers: readonly CallObserver[] = [],
): Registry {
  const byName = new Map(operations.map((operation) => [operation.name, operation]));
  if (byName.size < operations.length) throw new Error('Two operations share a name.');

  const tell = <Result>(action: () => Result): Result | undefined => {
    try {
      return action();
    } catch (error) {
      log.error('An observer of calls failed', error);
      return undefined;
    }
  };

  return {
    operations,
    async call(name, raw, caller) {
      const operation = byName.get(name);
      if (!operation) throw guardError(unknownOperation(name, [...byName.keys()]));
      let valid: Call | undefined;
      try {
        const input = guardInput(operation, readInput(operation.input, raw ?? {}));
        const agentId = (input.agent_id as string | undefined) ?? caller.agentId;
        const call = (valid = { operation, input, caller, agentId });
        for (const observer of observers) tell(() => observer.before?.(call));
        const result = await operation.run(input, services, caller);
        let text: string | undefined;
        let answer: Answer = { result, toText: () => (text ??= operation.toText(result, input)) };
        for (const observer of observers) {
          answer = tell(() => observer.after?.(call, answer)) ?? answer;
        }
        return guardAnswer(answer);
      } catch (thrown) {
        let error = failureOf(thrown, name, caller, log);
        const named = (raw as { agent_id?: unknown } | null | undefined)?.agent_id;
        const agentId = typeof named === 'string' ? named : caller.agentId;
        const call = valid ?? { operation, input: {}, caller, agentId };
        for (const observer of observers) {
          error = tell(() => observer.refused?.(call, error)) ?? error;
        }
        throw guardError(error);
      }
    },
  };
}

function failureOf(thrown: unknown, name: string, { signal }: Caller, log: Logger): CairnError {
  if (thrown instanceof CairnError) return thrown;
  if (signal?.aborted && thrown === signal.reason) {
    return new CairnError('cancelled', `${name} was cancelled.`, 'Call it again if need be.');
  }
  const error = CairnError.from(thrown);
  if (error.code !== 'invalid_path') log.error(`${name} failed`, thrown);
  return error;
}

function unknownOperation(name: string, names: string[]): CairnError {
  const meant = likelyMeant(name, names);
  return new CairnError(
    'unknown_operation',
    `There is no operation "${clipped(name, 80)}".`,
    meant ? `Did you mean ${meant}?` : `The operations are: ${names.join(', ')}.`,
  );
}
