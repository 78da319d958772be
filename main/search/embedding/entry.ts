import { systemClock } from '../../platform/clock';
import { CairnError } from '../../platform/errors';
import { releaseMemoryWhenIdle } from '../../platform/idle-memory';
import { parentProcess, serveCalls } from '../../platform/workers/serve-calls';
import { EmbeddingQueue } from './embedding-queue';
import { loadEncoder } from './encoder';
import type { EmbedderCalls } from './protocol';

let queue: Promise<EmbeddingQueue> | undefined;

releaseMemoryWhenIdle(systemClock);
serveCalls<EmbedderCalls>(parentProcess(), {
  async embed({ model, texts, urgent }) {
    try {
      queue ??= loadEncoder(model).then((encoder) => new EmbeddingQueue(encoder));
      const embeddings = await (await queue).embed(texts, urgent);
      return { embeddings, peakBytes: process.resourceUsage().maxRSS * 1024 };
    } catch (error) {
      // Unlike a crash, another try would end the same way.
      throw CairnError.from(error);
    }
  },
});
