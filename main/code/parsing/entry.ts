import { loadKernel } from '../../../native/kernel';
import { optimiseLess } from '../../platform/compiler-tuning';
import { crash } from '../../platform/errors';
import { extractFacts } from '../extraction/extract';
import { hashSymbols } from '../hashing/hash-symbols';
import { serveParses } from './serve-parses';

run().catch(crash);

async function run(): Promise<void> {
  const kernel = await loadKernel();
  const serving = serveParses(kernel.name, (path, text, hashed) =>
    (hashed ? hashSymbols : extractFacts)(path, text, kernel),
  );
  optimiseLess();
  await serving;
}
