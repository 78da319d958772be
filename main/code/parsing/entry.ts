import { loadKernel } from '../../../native/kernel';
import { limitInlining } from '../../platform/compiler-tuning';
import { extractFacts } from '../extraction/extract';
import { serveParses } from './serve-parses';

limitInlining();
const kernel = await loadKernel();
await serveParses(kernel.name, (path, text) => extractFacts(path, text, kernel));
