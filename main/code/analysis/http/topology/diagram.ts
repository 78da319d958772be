import { groupBy } from '../../../../platform/collections';
import { clipped, counted } from '../../../../platform/wording';
import type { ApiMatch, Service } from '../results';
import { linksOf, type Topology } from './topology';

/** Below this a link is drawn dashed. */
const SURE_CONFIDENCE = 0.7;
const MAX_LABEL_LENGTH = 48;

export interface ServiceDiagram {
  mermaid: string;
  /** The links between services, and how many of them are drawn. */
  total: number;
  shown: number;
}

/** A Mermaid flowchart of the `limit` busiest links, and of lone services while there is room. */
export function diagramOf(
  { services, matches, unmatched }: Topology,
  limit: number,
): ServiceDiagram {
  const all = linksOf(matches);
  const links = all.slice(0, limit);
  const linked = new Set(links.flatMap(({ from, to }) => [from, to]));
  const lone = services.filter(({ id }) => !linked.has(id)).slice(0, limit - links.length);
  const drawn = services.filter((service) => linked.has(service.id) || lone.includes(service));
  // Names stay out of the ids, where a word such as `end` would break the chart.
  const ids = new Map(drawn.map(({ id }, index) => [id, `s${index + 1}`]));
  const strays = groupBy(unmatched, ({ service }) => service);

  const nodeLine = (service: Service): string => {
    const stray = strays.get(service.id)?.length;
    const facts = [
      service.endpoints > 0 && counted(service.endpoints, 'endpoint'),
      stray && counted(stray, 'unmatched call'),
    ];
    const lines = [escaped(service.name), ...facts.filter(Boolean)];
    return `  ${ids.get(service.id)}["${lines.join('<br/>')}"]`;
  };
  const nodes = [...groupBy(drawn, ({ repo_id }) => repo_id)].flatMap(([repo, own], index) => {
    if (own.every(({ id }) => id === repo)) return own.map(nodeLine);
    const inner = own.map((service) => `  ${nodeLine(service)}`);
    return [`  subgraph r${index + 1}["${escaped(repo)}"]`, ...inner, '  end'];
  });
  const edges = links.map(({ from, to, confidence }) => {
    const own = matches.filter(
      (each) => each.call.service === from && each.endpoint.service === to,
    );
    const arrow = confidence >= SURE_CONFIDENCE ? '-->' : '-.->';
    return `  ${ids.get(from)} ${arrow}|"${labelOf(own)}"| ${ids.get(to)}`;
  });
  const body = drawn.length > 0 ? [...nodes, ...edges] : ['  none["No HTTP service was found"]'];
  return { mermaid: ['flowchart LR', ...body].join('\n'), total: all.length, shown: links.length };
}

function labelOf(matches: readonly ApiMatch[]): string {
  const [first = '', ...others] = new Set(
    matches.map(({ endpoint }) => `${endpoint.method} ${endpoint.path}`),
  );
  return escaped(first) + (others.length > 0 ? `<br/>and ${others.length} more` : '');
}

/** Whatever Mermaid or HTML might read as markup becomes an entity. */
function escaped(text: string): string {
  return clipped(text, MAX_LABEL_LENGTH)
    .replace(/\s/g, ' ')
    .replace(/[^\p{L}\p{N} _./{}-]/gu, (character) => `#${character.codePointAt(0)};`);
}
