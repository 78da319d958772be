import { z } from 'zod';
import { CairnError } from '../../main/platform/errors';
import { operationsUsing } from '../../main/platform/registry/operation';

const defineOperation = operationsUsing();

/** Operations that show what a transport passes on, and that misbehave on request. */
export function sampleOperations() {
  const stalls = { begun: 0, cancelled: 0 };
  const sample = (declaration) =>
    defineOperation({
      description: `Use to try ${declaration.name}.`,
      effect: 'reads',
      input: {},
      toText: (result) => JSON.stringify(result),
      ...declaration,
    });

  const operations = [
    sample({
      name: 'echo',
      audience: 'core',
      input: {
        symbol: z.string().optional(),
        limit: z.int().min(1).max(50).optional(),
        tags: z.array(z.string()).optional(),
        exact: z.boolean().optional(),
        direction: z.enum(['upstream', 'downstream']).optional(),
      },
      run: (input) => input,
    }),
    sample({
      name: 'whoami',
      run: (_input, _services, { transport, cwd, client }) => ({ transport, cwd, client }),
    }),
    sample({
      name: 'stall',
      run(_input, _services, { signal }) {
        stalls.begun++;
        return new Promise((resolve) => {
          signal.addEventListener('abort', () => resolve({ cancelled: ++stalls.cancelled }));
        });
      },
    }),
    sample({
      name: 'flood',
      input: { limit: z.int().optional() },
      run: ({ limit = 5000 }) => ({ shown: limit, total: 5000 }),
      toText: ({ shown }) => Array.from({ length: shown }, (_, n) => `caller_${n} a.py`).join('\n'),
    }),
    sample({
      name: 'choose',
      effect: 'destroys',
      idempotent: false,
      run() {
        const candidates = [{ id: 'a.py:save', kind: 'function', start_line: 3 }];
        const details = { candidates, suggestions: ['sane'] };
        throw new CairnError('ambiguous', 'Two symbols are named save.', 'Pass an id.', details);
      },
    }),
    sample({ name: 'crash', run: () => JSON.parse('{') }),
    sample({ name: 'for_the_window', audience: 'window', run: () => ({ secret: true }) }),
  ];
  return { operations, stalls };
}
