import type { SearchQuery } from '../../search';
import type { Graph, Node } from '../graph/reading/graph';
import type { Query } from '../graph/reading/query';
import { indexedText } from './indexed-text';
import type { KeywordHits } from './keyword-search';

const MAX_ROWS = 300;
const MAX_READ = 30;
const RE_EXPORT = /^\s*(?:pub use [^;]+|export (?:type )?\{[^}]+|__all__ *\+?= *[[(][^\])]+)/gm;
const PACKAGE_IMPORT = /^from \S+ import (?:\([^)]+|.+)/gm;

/** The modules that offer a name which they take from elsewhere, such as from a dependency. */
export function modulesReExporting(
  { services, checkout }: Query,
  graph: Graph,
  { literal }: SearchQuery,
  { matching }: KeywordHits,
): Node[] {
  if (!/^\w+$/.test(literal)) return [];
  const name = new RegExp(`\\b${literal}\\b(?!::)`);
  return matching
    .slice(0, MAX_ROWS)
    .map((row) => graph.node(row))
    .filter(({ key, isTest }) => key === '' && !isTest)
    .slice(0, MAX_READ)
    .filter(({ file: { path } }) => {
      const text = indexedText(services, checkout, path) ?? '';
      const imports = path.endsWith('__init__.py') ? (text.match(PACKAGE_IMPORT) ?? []) : [];
      return [...(text.match(RE_EXPORT) ?? []), ...imports].some((each) => name.test(each));
    });
}
