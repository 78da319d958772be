import type { Work } from '../../platform/slices';
import type { ExportedGraph } from './results';

const NODE_FIELDS = [
  'name',
  'qualified_name',
  'kind',
  'file_path',
  'start_line',
  'end_line',
  'signature',
] as const;
const EDGE_FIELDS = ['kind', 'certainty', 'line'] as const;

const MARKUP = /[&<>"\t\n\r]/g;
/** XML 1.0 cannot hold these, even escaped. */
const NOT_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

export function* graphmlOf(graph: Pick<ExportedGraph, 'symbols' | 'edges'>): Work<string> {
  const lines = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
    ...NODE_FIELDS.map((field) => keyFor('node', field)),
    ...EDGE_FIELDS.map((field) => keyFor('edge', field)),
    '<graph edgedefault="directed">',
  ];
  for (const symbol of graph.symbols) {
    const data = NODE_FIELDS.map((field) => dataFor('node', field, symbol[field]));
    lines.push(`<node id="${escaped(symbol.id)}">${data.join('')}</node>`);
    yield;
  }
  for (const edge of graph.edges) {
    const data = EDGE_FIELDS.map((field) => dataFor('edge', field, edge[field]));
    const ends = `source="${escaped(edge.from)}" target="${escaped(edge.to)}"`;
    lines.push(`<edge ${ends}>${data.join('')}</edge>`);
    yield;
  }
  lines.push('</graph>', '</graphml>');
  return lines.join('\n');
}

function keyFor(owner: string, field: string): string {
  const type = field.endsWith('line') ? 'int' : 'string';
  return `<key id="${owner}_${field}" for="${owner}" attr.name="${field}" attr.type="${type}"/>`;
}

function dataFor(owner: string, field: string, value: string | number): string {
  return `<data key="${owner}_${field}">${escaped(String(value))}</data>`;
}

function escaped(text: string): string {
  return text.replace(NOT_XML, '\ufffd').replace(MARKUP, (mark) => `&#${mark.charCodeAt(0)};`);
}
