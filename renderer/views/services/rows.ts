import type { ServiceCall, ServiceEndpoint } from '../../../main/code';
import { symbolHref, type SymbolLabel } from '../../code/symbol-links';
import type { Tone } from '../../components/appearance';
import { percent } from '../../wording';
import {
  isChosen,
  isSure,
  shortNameOf,
  UNMATCHED_REASONS,
  type Choice,
  type Landscape,
} from './services';

export type Tab = 'matched' | 'unmatched' | 'endpoints';

export interface End {
  symbol: SymbolLabel;
  service: string;
  href: string;
}

export interface Row {
  method: string;
  path: string;
  ends: End[];
  remark: { text: string; tone?: Tone; title?: string };
}

/** The rows of each tab that belong to the choice and hold the filter's text. */
export function rowsOf(landscape: Landscape, choice: Choice, filter: string): Record<Tab, Row[]> {
  const matched = landscape.results
    .filter(({ call, endpoint }) => isChosen(choice, call.service, endpoint.service))
    .map(({ call, endpoint, confidence, reasons }): Row => ({
      method: call.method,
      path: endpoint.path,
      ends: [callerOf(call), handlerOf(endpoint)],
      remark: {
        text: percent(confidence),
        tone: isSure(confidence) ? undefined : 'warning',
        title: [`Written as ${call.host}${call.path}`, ...reasons].join('; '),
      },
    }));
  const unmatched = landscape.unmatched
    .filter(({ service }) => isChosen(choice, service))
    .map((call): Row => ({
      method: call.method,
      path: call.host + call.path,
      ends: [callerOf(call)],
      remark: {
        text: UNMATCHED_REASONS[call.reason],
        tone: call.reason === 'external_host' ? undefined : 'warning',
      },
    }));
  const endpoints = landscape.endpoints
    .filter(({ service }) => isChosen({ service: choice.to ?? choice.service }, service))
    .map((endpoint): Row => ({
      method: endpoint.method,
      path: endpoint.path,
      ends: [handlerOf(endpoint)],
      remark: { text: endpoint.framework },
    }));

  const text = filter.trim().toLowerCase();
  const holdsText = ({ method, path, ends }: Row): boolean => {
    const names = ends.map(({ service, symbol }) => `${service} ${symbol.id}`);
    return [method, path, ...names].join(' ').toLowerCase().includes(text);
  };
  return {
    matched: matched.filter(holdsText),
    unmatched: unmatched.filter(holdsText),
    endpoints: endpoints.filter(holdsText),
  };
}

function callerOf({ caller, service, repo_id, line }: ServiceCall): End {
  return {
    symbol: caller,
    service: shortNameOf(service),
    href: symbolHref(repo_id, caller.id, line),
  };
}

function handlerOf({ handler, service, repo_id }: ServiceEndpoint): End {
  // An inline handler is named by its route, which the row already shows.
  const inFile = { id: handler.id, kind: 'module' as const, qualified_name: handler.file_path };
  const symbol = handler.kind === 'endpoint' ? inFile : handler;
  return { symbol, service: shortNameOf(service), href: symbolHref(repo_id, handler.id) };
}
