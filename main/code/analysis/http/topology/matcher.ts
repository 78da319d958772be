import { groupBy } from '../../../../platform/collections';
import type { ApiMatch, Service, ServiceCall, ServiceEndpoint, UnmatchedCall } from '../results';
import { ANY_METHOD } from '../../../extraction/http-sites';
import { hostOf, servicesNamed, wordsOf, type Host } from './hosts';
import { fitOf, segmentsOf, textOf, type Fit, type Segment } from './path-patterns';

/** What each circumstance adds to the confidence of a match, and how it is put. */
const EVIDENCE = {
  named: [0.15, 'the URL names this service'],
  ownOrigin: [0.1, 'a relative URL in the same repository'],
  namesAnother: [-0.35, 'the URL names another service'],
  unknownHost: [-0.15, 'the host does not name this service'],
  publicHost: [-0.35, 'the host is a public one, which may be a third party'],
  hiddenPrefix: [-0.15, 'a base URL must supply the start of the path'],
  strippedPrefix: [-0.2, 'a gateway must strip the start of the path'],
  catchAll: [-0.2, 'the route is a catch-all'],
  absorbed: [-0.1, 'a word of the path is taken as a parameter'],
  unknownMethod: [-0.1, 'the method of the call is not known'],
  contested: [-0.25, 'another service fits as well'],
} as const;
type Evidence = keyof typeof EVIDENCE;

const PLAIN_CONFIDENCE = 0.85;
const LEAST_CONFIDENCE = 0.4;
const MAX_PREFIX_SEGMENTS = 3;
const MAX_RIVALS = 3;
const GENERIC_SEGMENT = /^(api|rest|v\d+)$/;

interface Route {
  endpoint: ServiceEndpoint;
  segments: Segment[];
}

interface Request {
  call: ServiceCall;
  host: Host;
  segments: Segment[];
  /** The services that its host names. */
  named: string[];
}

interface Candidate {
  endpoint: ServiceEndpoint;
  fit: Fit;
  evidence: Evidence[];
}

/** Finds the endpoint that an outbound call reaches. */
export class Matcher {
  /** By the last segment that is plain text, which any call to the route must hold. */
  private readonly routes: Map<string | undefined, Route[]>;
  private readonly namings = new Map<string, string[]>();

  constructor(
    private readonly services: readonly Service[],
    endpoints: readonly ServiceEndpoint[],
  ) {
    const routes = endpoints.map((endpoint) => ({ endpoint, segments: segmentsOf(endpoint.path) }));
    this.routes = groupBy(routes, ({ segments }) =>
      textOf(segments.findLast(({ kind }) => kind === 'text')),
    );
  }

  /** The best fit, or one in each service where several fit as well; otherwise why none does. */
  match(call: ServiceCall): ApiMatch[] | UnmatchedCall['reason'] {
    const host = hostOf(call.host);
    const segments = segmentsOf(call.path);
    const request = { call, host, segments, named: this.named(host.words) };

    const fitting = [...new Set([...segments.map(textOf), undefined])]
      .flatMap((text) => this.routes.get(text) ?? [])
      .flatMap((route) => this.candidateFor(request, route) ?? [])
      .filter(({ evidence }) => confidenceOf(evidence) >= LEAST_CONFIDENCE);
    const ranked = fitting.filter(({ endpoint }) => takesMethod(endpoint, call)).sort(byMerit);
    const [best] = ranked;
    if (!best && host.kind === 'public') return 'external_host';
    if (!best && fitting.length > 0) return 'wrong_method';
    if (!best)
      return segments.length > 0 && !segments.some(textOf) ? 'dynamic_path' : 'no_endpoint';

    const equals = ranked.filter((each) => byMerit(each, best) === 0);
    const rivals = [...groupBy(equals, ({ endpoint }) => endpoint.service).values()];
    return rivals.slice(0, MAX_RIVALS).map(([{ endpoint, evidence } = best]) => {
      const all: Evidence[] = rivals.length > 1 ? [...evidence, 'contested'] : evidence;
      const reasons = all.map((each) => EVIDENCE[each][1]);
      return { call, endpoint, confidence: confidenceOf(all), reasons };
    });
  }

  private candidateFor(request: Request, route: Route): Candidate | undefined {
    const { call, host, named } = request;
    const { endpoint } = route;
    const aligned = this.align(request, route);
    if (!aligned) return undefined;

    const { fit, evidence } = aligned;
    if (host.kind === 'public' && fit.shared < (named.length > 0 ? 1 : 2)) return undefined;
    const isNamed = named.includes(endpoint.service) || evidence.includes('named');
    if (isNamed) evidence.push('named');
    else if (named.length > 0 && host.kind !== 'variable') return undefined;
    else if (named.length > 0) evidence.push('namesAnother');
    else if (host.kind === 'public') evidence.push('publicHost');
    else if (host.kind === 'internal') evidence.push('unknownHost');
    else if (host.kind === 'none' && call.repo_id === endpoint.repo_id) evidence.push('ownOrigin');

    // `/{id}` and `/*` fit calls to any service, and a proxy's call looks like its own route.
    const isRoot = request.segments.length + route.segments.length === 0;
    if (fit.shared === 0 && !isNamed && !(isRoot && evidence.includes('ownOrigin'))) return;
    if (call.caller.id === endpoint.handler.id && call.repo_id === endpoint.repo_id) return;
    const isOwn = call.service === endpoint.service;
    if (isOwn && !isNamed && host.kind !== 'none') evidence.push('unknownHost');

    if (fit.usesCatchAll) evidence.push('catchAll');
    if (fit.absorbed > 0) evidence.push('absorbed');
    if (call.method === ANY_METHOD) evidence.push('unknownMethod');
    return { endpoint, fit, evidence: [...new Set(evidence)] };
  }

  /** Lays the two paths side by side: whole, or with a prefix that only one of them has. */
  private align(request: Request, route: Route): Omit<Candidate, 'endpoint'> | undefined {
    const whole = fitOf(request.segments, route.segments);
    if (whole) return { fit: whole, evidence: [] };

    for (let length = 1; length <= MAX_PREFIX_SEGMENTS; length++) {
      const hidden = mayHide(request.host, route.segments.slice(0, length));
      const tail = hidden ? fitOf(request.segments, route.segments.slice(length)) : undefined;
      if (tail && tail.shared > 0) return { fit: tail, evidence: ['hiddenPrefix'] };

      const fit = fitOf(request.segments.slice(length), route.segments);
      if (!fit || length > request.segments.length) continue;
      const prefix = request.segments.slice(0, length).map((each) => textOf(each) ?? '');
      const words = prefix.filter((text) => !GENERIC_SEGMENT.test(text)).flatMap(wordsOf);
      if (this.named(words).includes(route.endpoint.service)) {
        return { fit, evidence: ['strippedPrefix', 'named'] };
      }
      if (prefix.join() === 'api') return { fit, evidence: ['strippedPrefix'] };
    }
    return undefined;
  }

  private named(words: string[]): string[] {
    const key = words.join(' ');
    const ids = this.namings.get(key) ?? servicesNamed(words, this.services).map(({ id }) => id);
    this.namings.set(key, ids);
    return ids;
  }
}

/** A base that is not known may hold any fixed text. One that seems absent may hold `/api/v1`. */
function mayHide({ kind }: Host, prefix: Segment[]): boolean {
  if (kind === 'variable') return prefix.every((segment) => segment.kind === 'text');
  return kind === 'none' && prefix.every((segment) => GENERIC_SEGMENT.test(textOf(segment) ?? ''));
}

function takesMethod(endpoint: ServiceEndpoint, { method }: ServiceCall): boolean {
  const asked = method === 'HEAD' ? [method, 'GET'] : [method];
  return method === ANY_METHOD || [...asked, ANY_METHOD].includes(endpoint.method);
}

function confidenceOf(evidence: readonly Evidence[]): number {
  const sum = evidence.reduce((total, each) => total + EVIDENCE[each][0], PLAIN_CONFIDENCE);
  return Math.round(Math.max(0.1, sum) * 100) / 100;
}

function byMerit(a: Candidate, b: Candidate): number {
  return confidenceOf(b.evidence) - confidenceOf(a.evidence) || b.fit.shared - a.fit.shared;
}
