import type { SyntaxNode } from '../../../../native/syntax-tree';
import type { HttpReader } from './http-reader';

export interface Annotation {
  name: string;
  /** All between its brackets. */
  arguments: string;
  node: SyntaxNode;
}

export interface Controller {
  name: string;
  annotations: Annotation[];
  actions: { symbol: number; name: string; annotations: Annotation[] }[];
}

const ANNOTATION = /^(decorator|annotation|marker_annotation|attribute)$/;

/** The classes of a file, each with its annotations and its annotated methods. */
export function controllersIn(http: HttpReader): Controller[] {
  const { file } = http;
  const bySymbol = annotationsIn(http);
  return file.symbols.all.flatMap(({ kind, name }, index) => {
    if (kind !== 'class' && kind !== 'interface') return [];
    const actions = [...bySymbol].flatMap(([symbol, annotations]) => {
      const { parent, kind, name } = file.symbols.at(symbol);
      return parent === index && kind === 'method' ? [{ symbol, name, annotations }] : [];
    });
    return [{ name, annotations: bySymbol.get(index) ?? [], actions }];
  });
}

/** By the index of the symbol that bears them. */
export function annotationsIn(http: HttpReader): Map<number, Annotation[]> {
  const { tree, file } = http;
  const bySymbol = new Map<number, Annotation[]>();
  for (let node = 0; node < tree.size; node++) {
    if (!tree.isNamed(node) || !ANNOTATION.test(tree.type(node))) continue;
    // Some grammars use this word for `a.b`.
    if (tree.type(node) === 'attribute' && tree.type(tree.parent(node)) !== 'attribute_list')
      continue;
    const [, name = '', text = ''] =
      /^@?(?:\w+\.)*(\w+)\s*(?:\((.*)\))?/s.exec(tree.text(node)) ?? [];
    const line = http.lineOf(node);
    const symbol = file.symbols.all.findLastIndex(({ startLine, endLine }) => {
      return startLine <= line && line <= endLine;
    });
    bySymbol.set(symbol, [...(bySymbol.get(symbol) ?? []), { name, arguments: text, node }]);
  }
  return bySymbol;
}

/** The paths that an annotation gives first, or under `path`, `value` or `template`. */
export function pathsOf(annotation: Annotation | undefined): string[] {
  const text = annotation?.arguments ?? '';
  const named = /\b(?:path|value|template)\s*[=:]\s*(.*)/s.exec(text)?.[1];
  const given = /^\s*(?:[{[]\s*)?(?:(["'`]).*?\1[\s,]*)+/s.exec(named ?? text)?.[0] ?? '';
  const paths = [...given.matchAll(/(["'`])(.*?)\1/g)].map(([, , path]) => path ?? '');
  return paths.length > 0 ? paths : [''];
}
