import { parentPort } from 'node:worker_threads';
import { cancelled, ParserPool, mappedLanguageOf } from '../../code';
import { systemClock } from '../../platform/clock';
import { portLogger, serveCalls } from '../../platform/workers/serve-calls';
import { SymbolDiffer } from './symbol-differ';
import type { ParsedSymbol } from './outline';
import { Outlines, type Parse } from './outlines';
import type { Calls } from './protocol';

const KEPT_SOURCE_LENGTH = 24 * 1024 * 1024;

if (!parentPort) throw new Error('The differ runs as a worker thread.');

let timeoutMs = 0;
const log = portLogger(parentPort);
const parsers = new ParserPool({
  clock: systemClock,
  log,
  timeoutMs: () => timeoutMs,
  yields: true,
});

const parse: Parse = async (path, text, { parseTimeoutMs, fileLanguages }) => {
  // These parsers give way to other work, which must not pass for a file that hangs them.
  timeoutMs = parseTimeoutMs * 3;
  const outcome = await parsers.parse(path, text, {
    hashed: true,
    language: mappedLanguageOf(path, fileLanguages),
  });
  return 'facts' in outcome ? (JSON.parse(outcome.facts.toString()) as ParsedSymbol[]) : [];
};

const outlines = new Outlines(parse, KEPT_SOURCE_LENGTH);
const differ = new SymbolDiffer(outlines);

serveCalls<Calls>(
  parentPort,
  {
    baselines: (input) => differ.baselines(input),
    wholeFiles: (input) => differ.wholeFiles(input),
    compare: (input) => differ.compare(input),
    commits: (input) => differ.commits(input),
    redact: (input) => differ.redact(input),
    async rest() {
      outlines.closeProcesses();
      await parsers.close();
    },
  },
  cancelled,
);
