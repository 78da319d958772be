import { loadKernel } from '../../../native/kernel';
import { optimiseLess } from '../../platform/compiler-tuning';
import { extractFacts } from '../extraction/extract';
import { hashSymbols } from '../hashing/hash-symbols';
import { serveParses } from './serve-parses';

optimiseLess();
const kernel = await loadKernel();
await serveParses(kernel.name, (path, text, hashed) =>
  (hashed ? hashSymbols : extractFacts)(path, text, kernel),
);
