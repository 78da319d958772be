import type { Kernel } from '../../../native/kernel';
import type { SyntaxTree } from '../../../native/syntax-tree';
import { messageOf } from '../../platform/errors';
import { maskSecrets } from '../../platform/secrets';
import { REGION, type FileFacts, type Problem } from '../extraction/facts';
import { keepConstantTexts } from '../extraction/constant-text';
import { FileReader, type Visitor } from '../extraction/file-reader';
import { finalizeFacts } from '../extraction/finalize-facts';
import { Lines } from '../extraction/lines';
import { isDamaged, keepsSymbols, withoutBrokenBlocks } from '../extraction/recovery';
import { frameworks } from '../frameworks';
import { FrameworkReader } from '../frameworks/reading/reader';
import { languageOf, languageWithId } from '../languages';
import type { Language, ManifestLanguage, SourceLanguage } from '../languages/language';
import { textFormatOf } from '../languages/text/formats';
import { textSymbols } from '../languages/text/symbols';
import { measureComplexity } from './measures/complexity';
import { countIdioms } from './measures/idioms';
import { isNotebook, lineInFile, placeSymbols, readNotebook } from './notebook';
import { packRegions, regionsOf, type Region } from './regions';

/** Reads one file. Broken source is ordinary input: what parses is returned with the problems. */
export async function extractFacts(
  path: string,
  text: string,
  kernel: Kernel,
  mapped?: string,
): Promise<FileFacts> {
  const language = languageFor(path, text, mapped);
  // Facts are stored, and quote signatures, comments and strings.
  const masked = maskSecrets(text);
  let facts: FileFacts;
  if (!language || language.isManifest) facts = readText(path, masked, language);
  else if (isNotebook(path)) facts = await readCells(path, text, language, kernel);
  else facts = await readSource(path, text, masked, language, kernel);
  return masked === text ? facts : { ...facts, hasSecrets: true };
}

/** `mapped` is from the settings, and may say that the file is no code at all. */
export function languageFor(path: string, text: string, mapped?: string): Language | undefined {
  return mapped === undefined ? languageOf(path, text) : languageWithId(mapped);
}

async function readSource(
  path: string,
  text: string,
  masked: string,
  language: SourceLanguage,
  kernel: Kernel,
): Promise<FileFacts> {
  const parse = await kernel.parser(language.grammar);
  const tree = parse(language.prepare?.(masked, parse) ?? masked);
  let facts = readTree(path, text, tree, language);
  if (!tree.hasError(0)) return facts;

  if (isDamaged(tree)) {
    const repaired = readTree(path, text, parse(withoutBrokenBlocks(tree.source, parse)), language);
    if (keepsSymbols(repaired.symbols, facts.symbols)) facts = repaired;
  }
  facts.problems.push(firstSyntaxError(tree));
  return facts;
}

async function readCells(
  path: string,
  text: string,
  language: SourceLanguage,
  kernel: Kernel,
): Promise<FileFacts> {
  const notebook = readNotebook(text);
  const { code } = notebook;
  const facts = await readSource(path, code, maskSecrets(code), language, kernel);
  placeSymbols(facts.symbols, notebook, text);
  for (const use of facts.uses) use[3] = lineInFile(notebook, use[3]);
  for (const each of [...facts.problems, ...(facts.http ?? [])]) {
    each.line = lineInFile(notebook, each.line);
  }
  // Outputs and Markdown cells run nothing.
  const regions = [...notebook.pieces, [text.length, text.length] as const].flatMap(
    ([start, end], index): Region[] => [
      [REGION.comment, notebook.pieces[index - 1]?.[1] ?? 0, start],
      [REGION.opaque, start, end],
    ],
  );
  return { ...facts, regions: packRegions(regions) };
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
  const reader = FrameworkReader.watch(file, language.family, frameworks);
  language.readFile(file);
  reader?.finish();
  file.fields.addTo(file.symbols);
  return file;
}

function readTree(
  path: string,
  text: string,
  tree: SyntaxTree,
  language: SourceLanguage,
): FileFacts {
  const file = readerOf(path, tree, language);
  keepConstantTexts(file);
  return {
    ...finalizeFacts(file),
    language: language.id,
    regions: packRegions(regionsOf(tree, text, language.layout?.hasDocstrings ?? false)),
    locals: Array.from(file.locals, (names) => [...(names ?? [])].join(' ')),
    complexity: measureComplexity(file),
    idioms: countIdioms(tree, language),
  };
}

function readText(path: string, text: string, language?: ManifestLanguage): FileFacts {
  const outline = { language: textFormatOf(path).id, symbols: textSymbols(path, text) };
  const empty = { ...outline, declarations: [], expressions: [], uses: [] };
  if (!language) return { ...empty, provides: [], problems: [] };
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
