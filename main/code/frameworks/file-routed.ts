import { declared } from '../extraction/drafts';
import type { Framework } from './reading/framework';
import type { FrameworkReader } from './reading/reader';
import { HTTP_METHODS } from '../extraction/http-sites';

const NEXT_ROUTE = /(?:^|\/)app((?:\/.*)?)\/route\.[cm]?[jt]sx?$/;
const NEXT_API_PAGE = /(?:^|\/)pages(\/api(?:\/.*?)??)(?:\/index)?\.[cm]?[jt]sx?$/;
const SVELTEKIT_ROUTE = /(?:^|\/)routes((?:\/.*)?)\/\+server\.[jt]s$/;

export const fileRoutedFrameworks: Framework[] = [
  routedByPath('next', NEXT_ROUTE, HTTP_METHODS),
  routedByPath('next', NEXT_API_PAGE, ['default']),
  routedByPath('sveltekit', SVELTEKIT_ROUTE, [...HTTP_METHODS, 'fallback']),
];

/** The file's folder is the path, and each of these exports is a handler. */
function routedByPath(id: string, paths: RegExp, exports: readonly string[]): Framework {
  const readFile = (reader: FrameworkReader): void => {
    const { file } = reader;
    // Groups in parentheses and slots organise the files without showing in the URL.
    const path = paths.exec(file.path)?.[1]?.replace(/\/(\([^/]*\)|@[^/]*)/g, '') || '/';
    for (const name of exports) {
      const handler = file.module.members?.findLast((each) => each.name === name);
      if (!handler) continue;
      const methods = HTTP_METHODS.filter((method) => method === name);
      reader.route({ methods, path, handler: declared(handler), node: mentionOf(reader, name) });
    }
  };
  return { id, families: ['javascript'], paths, readFile };
}

/** The first token that spells `name` in an export. */
function mentionOf({ tree }: FrameworkReader, name: string): number {
  const exports = tree.children(0).filter((node) => tree.type(node) === 'export_statement');
  for (const statement of exports) {
    for (let node = statement; node < tree.after(statement); node++) {
      if (tree.type(node) === 'statement_block') node = tree.after(node) - 1;
      else if (tree.after(node) === node + 1 && tree.text(node) === name) return node;
    }
  }
  return Math.max(0, tree.firstChild(0));
}
