import { CairnError } from '../../../../platform/errors';
import type { Platform } from '../../../../platform/platform';
import { counted } from '../../../../platform/wording';

type Host = Pick<Platform, 'settings'>;

/** Refuses what must not become a memory. `labels` are its tags and the like. */
export function checkText(host: Host, text: string, labels: string[] = []): void {
  const whole = [text, ...labels].join('\n');
  checkSize(host, Buffer.byteLength(whole));
}

export function checkSize({ settings }: Host, bytes: number): void {
  const limit = settings.current.max_memory_bytes;
  if (bytes <= limit) return;
  throw new CairnError(
    'too_large',
    `The memory would have ${counted(bytes, 'byte')}, and the limit is ${counted(limit, 'byte')}.`,
    {
      agent: 'Split it, ingest it as a document, or raise the setting max_memory_bytes.',
      window: 'Split it, or raise the limit in Settings.',
    },
  );
}
