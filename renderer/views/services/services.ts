import { greatest } from 'd3';
import type { ApiTopology, Service, ServiceEndpoint, UnmatchedCall } from '../../../main/code';
import type { Invoke } from '../../../main/engine/operations';
import { hrefOf } from '../../shell/route';
import { counted } from '../../wording';

export interface Landscape extends ApiTopology {
  endpoints: ServiceEndpoint[];
}

/** A service, or with `to` the link from it to another. */
export interface Choice {
  service?: string;
  to?: string;
}

const LIMIT = 10_000;
const SURE_CONFIDENCE = 0.7;

export const UNMATCHED_REASONS: Record<UnmatchedCall['reason'], string> = {
  external_host: 'External host',
  wrong_method: 'Wrong method',
  dynamic_path: 'Dynamic path',
  no_endpoint: 'No endpoint',
};

export async function loadLandscape(invoke: Invoke): Promise<Landscape> {
  const topology = await invoke('get_api_topology', { limit: LIMIT });
  const serving = topology.services.filter(({ endpoints }) => endpoints > 0);
  const lists = [...new Set(serving.map(({ repo_id }) => repo_id))].map(async (repo_id) => {
    const { results } = await invoke('find_api_endpoints', { repo_id, limit: LIMIT });
    const own = serving.filter((service) => service.repo_id === repo_id);
    return results.map((each) => ({ ...each, repo_id, service: holderOf(each.file_path, own) }));
  });
  return { ...topology, endpoints: (await Promise.all(lists)).flat() };
}

export function servicesHref(choice: Choice = {}): string {
  return hrefOf('services', { ...choice });
}

/** Whether calls from one service to another belong to what is chosen. */
export function isChosen({ service, to }: Choice, caller: string, callee?: string): boolean {
  if (to !== undefined) return caller === service && callee === to;
  return service === undefined || service === caller || service === callee;
}

export function isSure(confidence: number): boolean {
  return confidence >= SURE_CONFIDENCE;
}

export function summaryOf({ endpoints, calls }: Service): string {
  const parts = [
    endpoints > 0 && counted(endpoints, 'endpoint'),
    calls > 0 && counted(calls, 'call'),
  ];
  return parts.filter(Boolean).join(' · ');
}

/** Without the start that it shares with its repository's name, which would crowd out the rest. */
export function shortNameOf(id: string): string {
  const [repo = '', ...folders] = id.split('/');
  const words = (folders.at(-1) ?? repo).split(/(?<=[-_.])/);
  let shared = 0;
  while (shared < words.length - 1 && repo.startsWith(words.slice(0, shared + 1).join('')))
    shared++;
  return words.slice(folders.length > 0 ? shared : 0).join('');
}

function holderOf(path: string, services: Service[]): string {
  const above = services.filter(({ folder }) => folder === '' || path.startsWith(`${folder}/`));
  return greatest(above, ({ folder }) => folder.length)?.id ?? '';
}
