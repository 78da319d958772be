import { nameOf } from '../../platform/paths';
import { stemOf, wordsOf } from '../../search';
import { modulePathOf } from '../graph/naming/symbol-names';
import type { FileNode, Graph, Node } from '../graph/reading/graph';
import { words } from '../languages/language';
import { folderOf } from '../languages/paths';

export interface TestFile {
  file: FileNode;
  /** The words of its name and of its folders, without those that only say "test". */
  name: string[];
  folders: string[];
}

/** Both from 0 to 1. */
export interface Likeness {
  name: number;
  folder: number;
}

const TEST_NAME = /^tests?[._-]|[._-](tests?|specs?|cy|unittest)\.|(Tests?|Specs?|IT|Cest)\.\w+$/;
/** In these languages a runner takes any file in a folder of tests. */
const ANY_NAME = /\.([cm]?[jt]sx?|rs|sh|c|cc|cpp)$/;
const SUPPORT =
  /(^|\/)_*(fixtures?|helpers?|support|mocks?|utils?|common|setup|testdata|benches|test[_-]helper)_*[/.]/i;
const LAYOUT_WORDS = words('test tests testing spec specs unit e2e integration src lib main java');

/** The files that a runner would take, by row: not `conftest.py`, fixtures or helpers. */
export function runnableTests(graph: Graph): ReadonlyMap<number, TestFile> {
  return graph.memo(findRunnable, undefined);
}

/** How much a test file's name and place resemble those of some symbols. */
export function likenessTo(graph: Graph, subjects: readonly Node[]): (test: TestFile) => Likeness {
  const path = subjects[0]?.file.path ?? '';
  const folders = termsIn(folderOf(path));
  const file = termsIn(modulePathOf(path).at(-1) ?? '');
  const owners = subjects.slice(0, 20).flatMap((node) => [node, graph.parentOf(node) ?? node]);
  const names = [...new Set(owners)].filter(({ key }) => key !== '');
  const spellings = [file, ...names.map(({ symbol }) => termsIn(symbol.name))];
  // As in `test_decimalfield.py`.
  const joined = new Set(names.map(({ symbol }) => stemOf(wordsOf(symbol.name).join(''))));
  const context = new Set([...folders, ...spellings.flat()]);

  return (test) => {
    const explained = shareOf(test.name, (word) => context.has(word));
    const spelt = spellings.map((terms) => shareOf(terms, (word) => test.name.includes(word)));
    const shared = test.folders.filter((word) => folders.includes(word)).length;
    const isBeside = folderOf(test.file.path) === folderOf(path);
    const folder =
      test.folders.length === 0
        ? 0.5 + 0.5 * Number(folders.length === 0)
        : (shared / test.folders.length + shared / (folders.length || 1)) / 2;
    const name = joined.has(test.name.join('')) ? 1 : explained * Math.max(...spelt);
    return { name, folder: isBeside ? 1 : folder };
  };
}

export function testFileOf(file: FileNode): TestFile {
  const name = termsIn(nameOf(file.path).replace(/\.\w+$/, ''));
  return { file, name, folders: termsIn(folderOf(file.path)) };
}

function findRunnable(graph: Graph): Map<number, TestFile> {
  const tests = graph
    .filesWhere('checkout_id = ? AND is_test AND NOT is_text', graph.checkout.id)
    .filter(({ path }) => isRunnable(path))
    .map(testFileOf);
  return new Map(tests.map((test) => [test.file.row, test]));
}

function isRunnable(path: string): boolean {
  if (/(^|\/)(testdata\/|test_helper\.)/.test(path)) return false;
  return TEST_NAME.test(nameOf(path)) || (ANY_NAME.test(path) && !SUPPORT.test(path));
}

function termsIn(text: string): string[] {
  const telling = wordsOf(text).filter((word) => !LAYOUT_WORDS.has(word));
  return [...new Set(telling.map((word) => stemOf(word)))];
}

function shareOf(terms: string[], counts: (word: string) => boolean): number {
  return terms.filter(counts).length / (terms.length || 1);
}
