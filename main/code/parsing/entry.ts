import { loadKernel } from '../../../native/kernel';
import { inlineLess } from '../../platform/compiler-tuning';
import { crash } from '../../platform/errors';
import { extractFacts } from './extract';
import { hashSymbols } from './hashing/hash-symbols';
import { encodeFacts } from '../store/fact-bytes';
import { serveParses } from './serve-parses';

run().catch(crash);

async function run(): Promise<void> {
  const kernel = await loadKernel();
  const serving = serveParses(kernel.name, async ({ path, text, hashed, language }) =>
    hashed
      ? Buffer.from(JSON.stringify(await hashSymbols(path, text, kernel, language)))
      : encodeFacts(await extractFacts(path, text, kernel, language)),
  );
  inlineLess();
  await serving;
}
