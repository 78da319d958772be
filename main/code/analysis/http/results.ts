/** What the HTTP operations return. Outside programs rely on these names. */
import type { Page } from '../../../platform/registry/paging';
import type { CodeSymbol } from '../../model';
import type { Endpoint, OutboundCall } from './routes';

/** The endpoint's own symbol, with what it serves. */
export interface ApiEndpoint extends CodeSymbol {
  method: string;
  path: string;
  path_partial?: true;
  framework: string;
  handler: CodeSymbol;
  line: number;
}

export interface ApiCall {
  method: string;
  path: string;
  host: string;
  client: string;
  caller: CodeSymbol;
  file_path: string;
  line: number;
}

/** A repository, or one of several applications in it. */
export interface Service {
  /** The repository's id, followed by the folder if it holds several services. */
  id: string;
  name: string;
  repo_id: string;
  /** Empty for the root. */
  folder: string;
  frameworks: string[];
  endpoints: number;
  calls: number;
}

export interface InService {
  repo_id: string;
  service: string;
}

export type ServiceCall = ApiCall & InService;
export type ServiceEndpoint = ApiEndpoint & InService;

export interface ApiMatch {
  call: ServiceCall;
  endpoint: ServiceEndpoint;
  /** From 0 to 1. It orders matches, and is not a probability. */
  confidence: number;
  /** What raised or lowered it. */
  reasons: string[];
}

export interface UnmatchedCall extends ServiceCall {
  reason: 'external_host' | 'wrong_method' | 'dynamic_path' | 'no_endpoint';
}

/** All the matched calls from one service to another, or to itself. */
export interface ServiceLink {
  from: string;
  to: string;
  calls: number;
  /** The mean over its calls. */
  confidence: number;
}

/** `results` and `unmatched` are paged alike. */
export interface ApiTopology extends Page<ApiMatch> {
  services: Service[];
  links: ServiceLink[];
  unmatched: UnmatchedCall[];
  unmatched_total: number;
  /** Present when a repository is still being indexed, or cannot be read. */
  partial?: true;
}

export function describeEndpoint({ node, handler, ...route }: Endpoint): ApiEndpoint {
  return { ...node.symbol, ...route, handler: handler.symbol, line: node.symbol.start_line };
}

export function describeCall({ caller, ...call }: OutboundCall): ApiCall {
  return { ...call, caller: caller.symbol, file_path: caller.file.path };
}
