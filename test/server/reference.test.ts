import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { operations } from '../../main/engine/operations';
import { referenceFor } from '../../main/server/reference';

test('docs/operations.md matches the registry (`npm run docs` rewrites it)', async () => {
  const filepath = join(import.meta.dirname, '../../docs/operations.md');
  const options = { ...(await resolveConfig(filepath)), filepath };
  await expect(await format(referenceFor(operations), options)).toMatchFileSnapshot(filepath);
});
