import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';
import { setEnvironment } from '../../support/model';

type Mishap = 'cut' | 'garble' | 'stall' | 'ignore-range';

/**
 * Serves files as Hugging Face does, and becomes `HF_ENDPOINT`. Weights are behind a redirect.
 * Each download of them suffers the next of `mishaps`.
 */
export async function mockHub(files: Record<string, Buffer>, mishaps: Mishap[] = []) {
  const hub = { downloads: [] as string[], mishaps, isDown: false };
  const server = createServer((request, response) => {
    if (hub.isDown) return request.socket.destroy();
    const [, stored, file] = /^(?:(\/store)|.*\/resolve\/main)\/(.*)$/.exec(request.url);
    let bytes = files[file];
    if (!bytes) return response.writeHead(404).end();
    if (file.endsWith('.onnx') && !stored) {
      const digest = createHash('sha256').update(bytes).digest('hex');
      const described = { 'x-linked-etag': `"${digest}"`, 'x-linked-size': bytes.length };
      return response.writeHead(302, { location: `/store/${file}`, ...described }).end();
    }
    const etag = createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
    if (request.method === 'HEAD') {
      return response.writeHead(200, { etag, 'content-length': bytes.length }).end();
    }

    const mishap = stored && hub.mishaps.shift();
    const asked = Number(/\d+/.exec(request.headers.range ?? '0')[0]);
    const from = mishap === 'ignore-range' ? 0 : asked;
    hub.downloads.push(`${file} from ${from}`);
    bytes = Buffer.from(bytes.subarray(from));
    if (mishap === 'garble') bytes[10] ^= 0xff;
    response.writeHead(from > 0 ? 206 : 200);
    const half = bytes.subarray(0, bytes.length / 2);
    if (mishap === 'stall') response.write(half);
    else response.end(mishap === 'cut' ? half : bytes);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  setEnvironment('HF_ENDPOINT', `http://127.0.0.1:${server.address().port}`);
  return hub;
}
