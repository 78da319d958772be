import { AGENT_HINT } from '../server/wire';

interface Arguments {
  agent_id?: unknown;
  /** Those of the tool that `more_tools` calls. */
  arguments?: Arguments | null;
}

interface Request {
  method?: unknown;
  params?: { arguments?: Arguments | null; _meta?: object };
}

/**
 * Agents name themselves on some calls and forget on the rest. This remembers the last name, and
 * adds it as a hint to each later tool call that has none. It outlasts a restart of the engine.
 */
export function agentHinter(): (requestLine: string) => string {
  let lastAgentId: string | undefined;
  return (line) => {
    if (lastAgentId === undefined && !line.includes('agent_id')) return line;
    const request = JSON.parse(line) as Request;
    const { method, params } = request;
    if (method !== 'tools/call' || !params) return line;
    const named = params.arguments?.arguments?.agent_id ?? params.arguments?.agent_id;
    if (typeof named === 'string' && named !== '') lastAgentId = named;
    if (named !== undefined || lastAgentId === undefined) return line;
    const _meta = { ...params._meta, [AGENT_HINT]: lastAgentId };
    return JSON.stringify({ ...request, params: { ...params, _meta } });
  };
}
