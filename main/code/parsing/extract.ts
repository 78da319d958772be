import type { Kernel } from '../../../native/kernel';
import type { SyntaxTree } from '../../../native/syntax-tree';
import { messageOf } from '../../platform/errors';
import { maskSecrets } from '../../platform/secrets';
import type { FileFacts, Problem } from '../extraction/facts';
import { FileReader, type Visitor } from '../extraction/file-reader';
import { finalizeFacts } from '../extraction/finalize-facts';
import { Lines } from '../extraction/lines';
import { isDamaged, withoutBrokenBlocks } from '../extraction/recovery';
import { frameworks } from '../frameworks';
import { HttpReader } from '../frameworks/reading/http-reader';
import { languageOf } from '../languages';
import type { ManifestLanguage, SourceLanguage } from '../languages/language';
import { measureComplexity } from './measures/complexity';
import { countIdioms } from './measures/idioms';

/** Reads one file. Broken source is ordinary input: what parses is returned with the problems. */
export async function extractFacts(
  path: string,
  saved: string,
  kernel: Kernel,
): Promise<FileFacts> {
  const language = languageOf(path);
  if (!language) throw new Error(`${path} is in no language that Cairn reads.`);
  // Facts are stored, and quote signatures, comments and strings.
  const text = maskSecrets(saved);
  if (language.isManifest) return readManifest(path, text, language);

  const parse = await kernel.parser(language.grammar);
  const tree = parse(language.prepare?.(text) ?? text);
  let facts = readTree(path, tree, language);
  if (!tree.hasError(0)) return facts;

  if (isDamaged(tree)) {
    const repaired = readTree(path, parse(withoutBrokenBlocks(tree.source, parse)), language);
    if (repaired.symbols.length >= facts.symbols.length) facts = repaired;
  }
  facts.problems.push(firstSyntaxError(tree));
  return facts;
}

const visitorTables = new WeakMap<SourceLanguage, Map<string, Visitor>>();

/** Visits the whole tree, which finds its symbols. */
export function readerOf(path: string, tree: SyntaxTree, language: SourceLanguage): FileReader {
  let visitors = visitorTables.get(language);
  if (!visitors) {
    visitors = new Map(Object.entries(language.visitors));
    visitorTables.set(language, visitors);
  }
  const file = new FileReader(path, tree, visitors);
  const http = HttpReader.watch(file, language.family, frameworks);
  language.readFile(file);
  http?.finish();
  return file;
}

function readTree(path: string, tree: SyntaxTree, language: SourceLanguage): FileFacts {
  const file = readerOf(path, tree, language);
  return {
    ...finalizeFacts(file),
    complexity: measureComplexity(file),
    idioms: countIdioms(tree, language),
  };
}

function readManifest(path: string, text: string, language: ManifestLanguage): FileFacts {
  const empty = { symbols: [], declarations: [], expressions: [], uses: [] };
  try {
    const { manifest, provides = [], problems = [] } = language.read(text, path);
    return { ...empty, manifest, provides, problems };
  } catch (error) {
    const [message = ''] = messageOf(error).split('\n');
    return { ...empty, provides: [], problems: [{ line: 1, message }] };
  }
}

function firstSyntaxError(tree: SyntaxTree): Problem {
  let deepest = 0;
  for (let node = 1; node < tree.after(deepest);) {
    if (tree.hasError(node)) deepest = node++;
    else node = tree.after(node);
  }
  const message = tree.isMissing(deepest) ? `Missing ${tree.type(deepest)}` : 'Syntax error';
  return { line: new Lines(tree.source).at(tree.start(deepest)), message };
}
