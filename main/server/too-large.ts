import { CairnError } from '../platform/errors';

export function tooLarge(maxBytes: number): CairnError {
  return new CairnError(
    'too_large',
    `The request is larger than the limit of ${maxBytes.toLocaleString('en-US')} bytes.`,
    'Send less, or raise max_request_bytes in settings.json.',
  );
}
