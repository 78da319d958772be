import { loadKernel } from '../../../native/kernel';
import { extractFacts } from '../extraction/extract';
import { serveParses } from './serve-parses';

const kernel = await loadKernel();
await serveParses(kernel.name, (path, text) => extractFacts(path, text, kernel));
