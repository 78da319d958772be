import type { IncomingMessage } from 'node:http';
import { isAbsolute } from 'node:path';
import { CairnError } from '../platform/errors';
import { parseJson } from '../platform/json';
import { decodeText, decodesExactly } from '../platform/text';
import { tooLarge } from './too-large';
import { CWD_HEADER, LOOPBACK } from './wire';

/** The body as JSON, or `undefined` for an empty one. One that is too long is not read on. */
export async function readJson(request: IncomingMessage, maxBytes: number): Promise<unknown> {
  if (Number(request.headers['content-length']) > maxBytes) throw tooLarge(maxBytes);
  const bytes = await readBytes(request, maxBytes);
  if (decodesExactly(bytes)) return parseJson(decodeText(bytes));
  throw new CairnError(
    'invalid_json',
    'The request is not valid UTF-8.',
    'Send the JSON as UTF-8.',
  );
}

export function urlOf({ url = '/' }: IncomingMessage): URL {
  const parsed = URL.parse(url, `http://${LOOPBACK}`);
  if (parsed) return parsed;
  throw new CairnError('invalid_params', 'The URL is malformed.', 'GET / is the interface.');
}

/** The folder that the client says it works in. */
export function workingFolderOf({ headers }: IncomingMessage): string | undefined {
  const header = headers[CWD_HEADER];
  if (typeof header !== 'string') return undefined;
  const folder = percentDecoded(header);
  if (folder && isAbsolute(folder)) return folder;
  throw new CairnError(
    'invalid_params',
    'The header X-Cairn-Cwd is not an absolute path.',
    'Send the absolute path of the working folder, percent-encoded, or leave the header out.',
  );
}

function percentDecoded(text: string): string | undefined {
  try {
    return decodeURIComponent(text);
  } catch {
    return undefined;
  }
}

function readBytes(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let length = 0;
    request.on('data', (chunk: Buffer) => {
      length += chunk.length;
      if (length <= maxBytes) chunks.push(chunk);
      else reject(tooLarge(maxBytes));
    });
    request.on('end', () => resolve(Buffer.concat(chunks)));
    request.on('error', () => {
      reject(new CairnError('cancelled', 'The request was cut short.', 'Send it again.'));
    });
  });
}
