import { CairnError } from '../platform/errors';
import { counted } from '../platform/wording';

export function tooLarge(maxBytes: number): CairnError {
  return new CairnError(
    'too_large',
    `The request is larger than the limit of ${counted(maxBytes, 'byte')}.`,
    'Send less, or raise max_request_bytes in settings.json.',
  );
}
