import type { CairnError, ErrorCode } from '../../platform/errors';
import { errorText } from '../../platform/error-text';

const INTERNAL_ERROR = -32603;
const RPC_CODES: Partial<Record<ErrorCode, number>> = {
  invalid_json: -32700,
  invalid_params: -32600,
  too_large: -32600,
};

/** The JSON-RPC error for a message that never reached the SDK. */
export function rpcFailure(id: string | number | null, failure: CairnError): string {
  const data = failure.toBody();
  const error = { code: RPC_CODES[data.code] ?? INTERNAL_ERROR, message: errorText(data), data };
  return JSON.stringify({ jsonrpc: '2.0', id, error });
}
