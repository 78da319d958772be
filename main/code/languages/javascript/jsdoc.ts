import type { SyntaxNode } from '../../../../native/syntax-tree';
import { commentAbove } from '../../extraction/doc-comments';
import { either, instance, member, NOTHING, UNKNOWN, type Draft } from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';
import { parseWrittenType, type TypeSyntax } from '../../extraction/written-types';
import { PREDEFINED_TYPES } from './builtins';
import { exportNamed } from './imports';
import { isTypeScript } from './names';

const TAG = /@(param|returns?|type) +\{([^{}\n]+)\}(?: +\[?([\w$.]+))?/g;
const IMPORTED_TYPE = /^import\(['"]([^'"]+)['"]\)\.([\w$]+)$/;
/** Nodes that can lie between a comment and the function or variable that it describes. */
const HOLDERS =
  /^(variable_declarator|(lexical|variable)_declaration|export_statement|pair|assignment_expression|expression_statement)$/;

/** The types in a JavaScript doc comment: by parameter name, `@return` and `@type`. */
export function documentedTypes(
  file: FileReader,
  node: SyntaxNode,
): Map<string, Draft> | undefined {
  const { tree } = file;
  if (isTypeScript(file.path)) return undefined;
  let statement = node;
  while (HOLDERS.test(tree.type(tree.parent(statement)))) statement = tree.parent(statement);
  const comment = commentAbove(tree, statement);
  if (!comment) return undefined;

  const types = new Map<string, Draft>();
  const tags = tree.source.slice(comment.start, comment.end).matchAll(TAG);
  for (const [, tag = '', text = '', name = ''] of tags) {
    const type = readWritten(file, text, node);
    if (type !== UNKNOWN) types.set(tag === 'param' ? name : `@${tag.replace(/s$/, '')}`, type);
  }
  return types;
}

function readWritten(file: FileReader, text: string, site: SyntaxNode): Draft {
  const [, specifier, name = ''] = IMPORTED_TYPE.exec(text) ?? [];
  if (specifier) return instance(exportNamed(['module', specifier], name));
  if (/[(*]/.test(text)) return UNKNOWN;
  const type = valueOf(file, parseWrittenType(text.replace(/([\w$.]+)\[\]/g, 'Array<$1>')), site);
  return type === NOTHING ? UNKNOWN : type;
}

function valueOf(file: FileReader, { path, items }: TypeSyntax, site: SyntaxNode): Draft {
  const [first = 'any', ...rest] = path;
  const typeArguments = items.map((item) => valueOf(file, item, site));
  if (first === 'Union') return either(typeArguments);
  if (/^(null|undefined)$/.test(first)) return NOTHING;
  if (/^(any|unknown|[Oo]bject|[Ff]unction|this|\.\.\.)$/.test(first)) return UNKNOWN;
  const named = rest.reduce(member, file.lookUp(site, 'any', first));
  return PREDEFINED_TYPES.get(first) ?? instance(named, typeArguments);
}
