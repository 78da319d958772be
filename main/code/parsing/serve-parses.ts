import { on } from 'node:events';
import { types } from 'node:util';
import { loadAddon } from '../../../native/addon-parser';
import type { KernelName } from '../../../native/kernel-choice';
import { messageOf } from '../../platform/errors';
import { endWithParent } from '../../platform/workers/end-with-parent';
import { withinCpuTime } from './cpu-limit';
import type { ParseOutcome, ParseRequest, ParserMessage } from './protocol';

type Extract = (request: ParseRequest) => Promise<Buffer>;

/** The life of a parser process: answers its parent's requests, one at a time. */
export async function serveParses(kernel: KernelName, extract: Extract): Promise<void> {
  // The addon's thread costs next to nothing, whereas one of Node's is a second runtime.
  if (kernel !== 'native' || !loadAddon()?.endWithParent()) endWithParent();
  const requests = on(process, 'message') as AsyncIterable<[ParseRequest]>;
  await send({ kind: 'ready', kernel, residentBytes: process.memoryUsage.rss() });
  for await (const [request] of requests) {
    const { cpuLimitMs } = request;
    const parse = (): Promise<ParseOutcome> => outcomeOf(request, extract);
    const outcome = await (cpuLimitMs ? withinCpuTime(cpuLimitMs, parse) : parse());
    // Each answer is out before the next file begins, so a crash is laid on the right file.
    await send({ kind: 'parsed', outcome, residentBytes: process.memoryUsage.rss() });
  }
}

async function outcomeOf(request: ParseRequest, extract: Extract): Promise<ParseOutcome> {
  try {
    return { facts: await extract(request) };
  } catch (error) {
    // A WebAssembly trap spoils the runtime for every later file, so the process must go.
    if (types.isNativeError(error) && error.name === 'RuntimeError') throw error;
    return { failure: 'error', message: messageOf(error) };
  }
}

function send(message: ParserMessage): Promise<void> {
  return new Promise((resolve) => process.send?.(message, () => resolve()));
}
