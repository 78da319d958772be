import type { Graph, Node } from '../../graph/reading/graph';
import type { SymbolKind } from '../../model';

/** A symbol fits a convention when it matches everything that the convention gives. */
interface Convention {
  path: RegExp;
  kind?: SymbolKind;
  /** Its qualified name. */
  name?: RegExp;
  signature?: RegExp;
}

const RUBY_PATCHES = /(^|\/)config\/initializers\/.*\.rb$|\.rake$/;
const RUBY_LIBRARIES =
  /^(Rails|Active(Record|Model|Support|Job|Storage)|Action(Controller|Dispatch|View|Mailer|Cable)|Net|Rack|Rake|RSpec)\./;

/** What a runtime, a compiler or a framework finds by its name or its place. */
const CONVENTIONS: readonly Convention[] = [
  { path: /\.go$/, name: /^init$/ },
  // Ambient declarations and module augmentations describe code that lies elsewhere.
  { path: /\.d\.[cm]?ts$/ },
  { path: /\.[cm]?tsx?$/, kind: 'interface', name: /^(Window|ImportMeta\w*|NodeJS\.\w+)$/ },
  {
    path: /(^|\/)(migrat\w+|alembic)\//i,
    name: /(^|\.)(Migration|up|down|(up|down)grade|change)$/,
  },
  { path: /(^|\/)(\w*settings(\/\w+)?|conf)\.py$/, kind: 'constant' },
  { path: /(^|\/)conf\.py$/, name: /^setup$/ },
  { path: /\.py$/, kind: 'class', name: /\.(Meta|Media|Config)$/ },
  { path: /\.py$/, kind: 'class', signature: /\b(AppConfig|models\.Model)\b/ },
  { path: /\bmanagement\/commands\//, name: /^Command$/ },
  // Ruby reopens a library's classes to change what the library itself calls.
  { path: /\.(rb|rake)$/, name: RUBY_LIBRARIES },
  { path: RUBY_PATCHES, kind: 'class' },
  { path: RUBY_PATCHES, kind: 'method' },
  { path: /(^|\/)bin\/rails$/, kind: 'constant' },
  // Its object has no name, so whoever is handed that object may call it.
  { path: /\.[cm]?[jt]sx?$/, kind: 'method', name: /^[^.]+$/ },
];

const AUGMENTATION = /^(declare\s+)?(module\s+['"]|global\b)/;

export function isFoundByConvention(graph: Graph, node: Node): boolean {
  const { kind, qualified_name, signature } = node.symbol;
  const fits = (convention: Convention): boolean =>
    convention.path.test(node.file.path) &&
    (convention.kind ?? kind) === kind &&
    convention.name?.test(qualified_name) !== false &&
    convention.signature?.test(signature) !== false;
  return CONVENTIONS.some(fits) || AUGMENTATION.test(graph.parentOf(node)?.symbol.signature ?? '');
}
