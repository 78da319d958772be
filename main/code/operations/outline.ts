import { CairnError } from '../../platform/errors';
import { pageInput, pageOf } from '../../platform/registry/paging';
import { clipped, counted } from '../../platform/wording';
import { checkoutInput } from '../checkout';
import { currentFile } from '../graph/naming/current';
import { pathInput } from '../graph/naming/lookup';
import { type Graph, type Node } from '../graph/reading/graph';
import { defineQuery, runQuery } from '../graph/reading/query';
import type { FileOutline, OutlineSymbol } from '../graph/results';
import { answerText, budgetFor, pageLines, signatureOf, spanOf } from '../graph/text';
import { isTextKind } from '../model';

const USUAL_LIMIT = 1000;

export const getFileOutline = defineQuery({
  name: 'get_file_outline',
  description:
    'Use before reading a long file: its classes, functions and other symbols, nested, with ' +
    'their lines and signatures. For other files, headings or keys.',
  effect: 'reads',
  input: { file_path: pathInput, ...pageInput(USUAL_LIMIT), ...checkoutInput },
  run: (input, services, caller): Promise<FileOutline> =>
    runQuery(input, services, caller, async (query) => {
      const { path, language } = (await currentFile(query, input.file_path)).file;
      return query.read((graph) => {
        const file = graph.anyFileAt(path);
        const module = file && graph.moduleOf(file);
        if (!module) {
          throw new CairnError('not_indexed', `${path} has just gone.`, 'Ask again.');
        }
        const { results, total } = pageOf(contentsOf(graph, module), input);
        return { file_path: path, language, module: module.symbol, results: nest(results), total };
      });
    }),
  toText(outline, input) {
    const { file_path, language, module, total } = outline;
    const lines = outline.results.flatMap((symbol) => outlineLines(symbol, file_path, ''));
    return answerText(outline, [
      `${file_path} (${language}, ${counted(module.end_line, 'line')}): ${counted(total, 'symbol')}`,
      ...pageLines(lines, outline, input, budgetFor(input.limit, USUAL_LIMIT)),
    ]);
  },
});

/** As in the source, each symbol before those that it holds. */
function contentsOf(graph: Graph, node: Node): Node[] {
  return graph.membersOf(node).flatMap((member) => [member, ...contentsOf(graph, member)]);
}

/** A symbol whose parent is on an earlier page stands at the top. */
function nest(nodes: Node[]): OutlineSymbol[] {
  const top: OutlineSymbol[] = [];
  const byRow = new Map<number | null, OutlineSymbol>();
  for (const { row, parentRow, symbol } of nodes) {
    const entry = { ...symbol, children: [] };
    byRow.set(row, entry);
    (byRow.get(parentRow)?.children ?? top).push(entry);
  }
  return top;
}

/** The signature usually holds the name. Where the id is more than that, it is given too. */
function outlineLines(symbol: OutlineSymbol, path: string, indent: string): string[] {
  const key = symbol.id.slice(path.length + 1);
  const signature = isTextKind(symbol.kind) ? symbol.name : signatureOf(symbol);
  const isPlain = indent === '' ? key === symbol.name : key === symbol.qualified_name;
  const label =
    isPlain && signature.includes(symbol.name) ? '' : `${clipped(key, 160)} ${symbol.kind}`;
  return [
    `${indent}${spanOf(symbol)} ${[label, signature].filter(Boolean).join(': ')}`,
    ...symbol.children.flatMap((child) => outlineLines(child, path, `${indent}  `)),
  ];
}
