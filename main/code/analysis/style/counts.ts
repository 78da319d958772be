import type { FileNode, Graph } from '../../graph/reading/graph';
import { addChoice } from '../../parsing/measures/idioms';
import type { IdiomCounts } from '../../extraction/facts';
import type { SymbolKind } from '../../model';
import type { Analysis } from '../analyses/analysis';
import { storedShortFacts } from '../../graph/reading/stored-facts';

export interface LanguageCounts {
  language: string;
  files: number;
  counts: IdiomCounts;
}

const NAMING_IDIOMS: Partial<Record<SymbolKind, string>> = {
  function: 'function_names',
  method: 'function_names',
  class: 'type_names',
  struct: 'type_names',
  interface: 'type_names',
  constant: 'constant_names',
};

/** JSX requires a component's capital, which so says nothing of how functions are named. */
const MARKUP_FILE = /\.[jt]sx$/;

/** A single word in lower case fits two of these, and so is left out. */
const CASES: [string, RegExp][] = [
  ['UPPER_SNAKE_CASE', /^[A-Z][A-Z\d_]+$/],
  ['PascalCase', /^[A-Z][A-Za-z\d]*$/],
  ['camelCase', /^[a-z][a-z\d]*[A-Z][A-Za-z\d]*$/],
  ['snake_case', /^[a-z][a-z\d]*(_[a-z\d]+)+$/],
];

/** The idioms of each language, summed over its files, the commonest language first. */
export const styleCounts: Analysis<LanguageCounts[]> = {
  name: 'style-counts',
  run: (graph) => countStyles(graph, graph.files()),
};

export function countStyles(graph: Graph, files: readonly FileNode[]): LanguageCounts[] {
  const languages = new Map<string, LanguageCounts>();
  for (const file of files) {
    const sum = languages.get(file.language) ?? { language: file.language, files: 0, counts: {} };
    languages.set(file.language, sum);
    sum.files++;
    for (const [idiom, choices] of Object.entries(idiomsIn(graph, file))) {
      for (const [choice, times] of Object.entries(choices))
        addChoice(sum.counts, idiom, choice, times);
    }
  }
  return [...languages.values()].sort((a, b) => b.files - a.files);
}

export function idiomsIn(graph: Graph, file: FileNode): IdiomCounts {
  const counts = storedShortFacts(graph, file)?.idioms ?? {};
  const sql = 'SELECT kind, name FROM symbols WHERE file_id = ? ORDER BY position';
  for (const [kind, name] of graph.rows<[SymbolKind, string]>(sql, file.row)) {
    const bare = name.replace(/^[_#$]+|[_?!]+$/g, '');
    const [style] = CASES.find(([, pattern]) => pattern.test(bare)) ?? [];
    const isComponent =
      kind === 'function' && style === 'PascalCase' && MARKUP_FILE.test(file.path);
    const idiom = isComponent ? undefined : NAMING_IDIOMS[kind];
    if (idiom && style) addChoice(counts, idiom, style);
  }
  return counts;
}
