import { CairnError } from '../errors';
import type { Logger } from '../log';
import { clipped, likelyMeant } from '../wording';
import { readInput } from './input';
import type { Caller, Operation } from './operation';

export interface Answer {
  result: unknown;
  toText: () => string;
}

/** All that a transport knows of the features. */
export interface Registry {
  readonly operations: readonly Operation[];
  /** Validates the input and runs the operation. Whatever it throws is a `CairnError`. */
  call(name: string, input: unknown, caller: Caller): Promise<Answer>;
}

export function createRegistry<Services>(
  operations: readonly Operation<Services>[],
  services: Services,
  log: Logger,
): Registry {
  const byName = new Map(operations.map((operation) => [operation.name, operation]));
  if (byName.size < operations.length) throw new Error('Two operations share a name.');

  return {
    operations,
    async call(name, raw, caller) {
      const operation = byName.get(name);
      if (!operation) throw unknownOperation(name, [...byName.keys()]);
      try {
        const input = readInput(operation.input, raw ?? {});
        const result = await operation.run(input, services, caller);
        return { result, toText: () => operation.toText(result, input) };
      } catch (thrown) {
        if (thrown instanceof CairnError) throw thrown;
        if (caller.signal?.aborted && thrown === caller.signal.reason) {
          throw new CairnError('cancelled', `${name} was cancelled.`, 'Call it again if need be.');
        }
        log.error(`${name} failed`, thrown);
        throw CairnError.from(thrown);
      }
    },
  };
}

function unknownOperation(name: string, names: string[]): CairnError {
  const meant = likelyMeant(name, names);
  return new CairnError(
    'unknown_operation',
    `There is no operation "${clipped(name, 80)}".`,
    meant ? `Did you mean ${meant}?` : `The operations are: ${names.join(', ')}.`,
  );
}
