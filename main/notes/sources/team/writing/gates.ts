import { CairnError } from '../../../../platform/errors';
import { refuseSecrets } from '../../../../platform/secrets';
import { personalDataIn } from './personal-data';

export interface Gate {
  verified: boolean;
  durable: boolean;
  rediscovery_minutes: number;
  not_derivable: boolean;
}

/** A refusal names each gate that does not hold, and carries `details`. */
export function requireGates(gate: Gate, leastMinutes: number, details: object): void {
  const reasons: Record<keyof Gate, string | false> = {
    verified: !gate.verified && 'it was not observed here',
    durable: !gate.durable && 'it may not be true next month',
    rediscovery_minutes:
      gate.rediscovery_minutes < leastMinutes &&
      `it takes less than ${leastMinutes} minutes to find out again`,
    not_derivable: !gate.not_derivable && 'the code, the docs or the history state it already',
  };
  const failed = Object.entries(reasons).filter(([, reason]) => reason);
  if (failed.length === 0) return;
  const named = failed.map(([name, reason]) => `the gate "${name}" (${reason})`);
  throw new CairnError(
    'refused',
    {
      agent: `The fact fails ${named.join(' and ')}. Nothing was saved.`,
      window: `Nothing was shared, since ${failed.map(([, reason]) => reason).join(' and ')}.`,
    },
    {
      agent: 'Team memory is for facts that pass every gate. Keep this one with remember instead.',
      window: 'It stays in your brain.',
    },
    { gates: failed.map(([name]) => name), ...details },
  );
}

/** What is committed reaches everyone and stays in the history, so nothing is redacted and kept. */
export function refuseUnshareable(text: string): void {
  // A promoted memory comes from a file, which the registry has not seen.
  refuseSecrets(text, 'The entry');
  const kind = personalDataIn(text);
  if (!kind) return;
  throw new CairnError(
    'refused',
    `The entry holds personal or customer data: ${kind}. Nothing was saved.`,
    'State the fact without naming or identifying anyone.',
  );
}
