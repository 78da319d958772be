import { endWithParent } from '../../platform/child-process';
import { messageOf } from '../../platform/errors';
import { EmbeddingQueue } from './embedding-queue';
import { loadEncoder } from './encoder';
import type { FromEmbedder, ToEmbedder } from './protocol';

const send = (message: FromEmbedder): void => void process.send?.(message);
let queue: Promise<EmbeddingQueue> | undefined;

endWithParent();
process.on('message', (message: ToEmbedder) => {
  receive(message).catch((error) => send({ failure: messageOf(error) }));
});

async function receive(message: ToEmbedder): Promise<void> {
  if ('load' in message) {
    queue = loadEncoder(message.load).then((encoder) => new EmbeddingQueue(encoder));
    await queue;
  } else if (queue) {
    const embeddings = await (await queue).embed(message.texts, message.urgent);
    send({ id: message.id, embeddings, peakBytes: process.resourceUsage().maxRSS * 1024 });
  }
}
