import { createHash } from 'node:crypto';
import { constants, createReadStream, existsSync } from 'node:fs';
import { mkdir, open, rename, rm, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Clock } from '../../platform/clock';
import { CairnError, messageOf, systemCodeOf } from '../../platform/errors';

/** What a file must be. */
export interface Expected {
  size: number;
  /** A SHA-256 or git's id of the content. Empty if the server gives neither. */
  digest: string;
}

const SILENCE_MS = 20_000;
const MAX_REDIRECTS = 5;
const DIGEST = /\b([0-9a-f]{64}|[0-9a-f]{40})\b/;
/** Sizes and ranges are those of the file itself only when nothing compresses it on the way. */
const UNCOMPRESSED = { 'accept-encoding': 'identity' };

/** One model on Hugging Face, or on the mirror that `HF_ENDPOINT` names. */
export class HubModel {
  private readonly endpoint = process.env.HF_ENDPOINT || 'https://huggingface.co';

  constructor(
    private readonly name: string,
    private readonly clock: Clock,
    private readonly signal: AbortSignal,
  ) {}

  /** Undefined if the model has no such file. */
  describe(file: string): Promise<Expected | undefined> {
    return this.watched(async (signal) => {
      let url = this.urlOf(file);
      for (let redirects = 0; ; redirects++) {
        const options = { method: 'HEAD', redirect: 'manual', headers: UNCOMPRESSED } as const;
        const { status, headers } = await fetch(url, { ...options, signal });
        // A large file is described by the redirect to its store, whose own tag is no checksum.
        const size =
          headers.get('x-linked-size') ?? (status === 200 && headers.get('content-length'));
        const tag = headers.get('x-linked-etag') ?? headers.get('etag') ?? '';
        if (size) return { size: Number(size), digest: DIGEST.exec(tag)?.[0] ?? '' };
        if (status === 404) return undefined;
        const location = headers.get('location');
        if (!location || redirects === MAX_REDIRECTS) throw this.refused(status);
        url = new URL(location, url).href;
      }
    });
  }

  /** Carries on from any earlier try. The file gets its name only once it is whole and checked. */
  async download(
    file: string,
    target: string,
    expected: Expected,
    onBytes: (bytes: number) => void,
  ): Promise<void> {
    const part = `${target}.${expected.digest.slice(0, 12)}.part`;
    await mkdir(dirname(target), { recursive: true });
    const begun = (await stat(part).catch(() => undefined))?.size ?? 0;
    if (begun < expected.size) await this.fetchRest(file, part, begun, expected.size, onBytes);
    if (await isIntact(part, expected)) await rename(part, target).catch(() => undefined);
    // Another Cairn that shares the folder may have got there first.
    if (await isIntact(target, expected)) return;
    await rm(part, { force: true });
    throw this.failed(`${file} arrived damaged`);
  }

  private fetchRest(
    file: string,
    part: string,
    begun: number,
    size: number,
    onBytes: (bytes: number) => void,
  ): Promise<void> {
    return this.watched(async (signal, heard) => {
      const headers = { ...UNCOMPRESSED, ...(begun > 0 && { range: `bytes=${begun}-` }) };
      const { ok, status, body } = await fetch(this.urlOf(file), { headers, signal });
      if (!ok || !body) throw this.refused(status);

      let position = status === 206 ? begun : 0;
      // Each byte goes to its own place, so two downloads into one file do no harm.
      const handle = await open(part, constants.O_WRONLY | constants.O_CREAT);
      try {
        for await (const chunk of body as AsyncIterable<Uint8Array>) {
          heard();
          position += (await handle.write(chunk, 0, chunk.length, position)).bytesWritten;
          if (position > size) return;
          onBytes(position);
        }
      } finally {
        await handle.close();
      }
      if (position < size) throw this.failed(`${file} was cut off`);
    });
  }

  /** Gives up on a server that falls silent, and puts any failure into plain words. */
  private async watched<Result>(
    talk: (signal: AbortSignal, heard: () => void) => Promise<Result>,
  ): Promise<Result> {
    const stop = new AbortController();
    const abort = (): void => stop.abort(this.failed('the server stopped answering'));
    let cancel = this.clock.after(SILENCE_MS, abort);
    const heard = (): void => {
      cancel();
      cancel = this.clock.after(SILENCE_MS, abort);
    };
    this.signal.addEventListener('abort', abort);
    try {
      this.signal.throwIfAborted();
      return await talk(stop.signal, heard);
    } catch (error) {
      if (error instanceof CairnError) throw error;
      const cause = (error as Error).cause ?? error;
      throw this.failed(messageOf(cause) || (systemCodeOf(cause) ?? 'no connection'));
    } finally {
      cancel();
      this.signal.removeEventListener('abort', abort);
    }
  }

  private urlOf(file: string): string {
    return `${this.endpoint.replace(/\/$/, '')}/${this.name}/resolve/main/${file}`;
  }

  private refused(status: number): CairnError {
    if (![401, 403, 404].includes(status)) return this.failed(`the server answered ${status}`);
    const message = `${this.endpoint} does not offer ${this.name} (${status}).`;
    return new CairnError('not_found', message, {
      agent: 'Check the setting embedding_model.',
      window: 'Check its name in Settings.',
    });
  }

  private failed(cause: string): CairnError {
    return new CairnError(
      'unavailable',
      `${this.name} could not be downloaded from ${this.endpoint}: ${cause}.`,
      {
        agent:
          'Check the network and retry, or set embedding_model to a folder that holds a model.',
        window: 'Check the network and retry, or choose a folder that holds a model in Settings.',
      },
    );
  }
}

export async function isIntact(path: string, { size, digest }: Expected): Promise<boolean> {
  if (!existsSync(path) || (await stat(path)).size !== size) return false;
  if (digest === '') return true;
  const hash =
    digest.length === 64 ? createHash('sha256') : createHash('sha1').update(`blob ${size}\0`);
  for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
  return hash.digest('hex') === digest;
}
