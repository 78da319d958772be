import {
  isTestPath,
  pathFilter,
  repositoryPath,
  type CodeSymbol,
  type Filters,
  type Subject,
  type WindowRequest,
} from '../../code';
import { CairnError } from '../../platform/errors';
import { clipped } from '../../platform/wording';
import type { Past } from './past';

type Dated = Subject & { as_of: string };

export async function findIn(
  past: Past,
  { name, fuzzy, kind, file_path, include_tests }: Filters & { name: string; fuzzy: boolean },
): Promise<CodeSymbol[]> {
  const found = (await past.symbolsCalled(name, fuzzy)).map(({ symbol }) => symbol);
  const isWithin = pathFilter(past.root, file_path);
  return found.filter(
    (symbol) =>
      (kind === undefined || symbol.kind === kind) &&
      (include_tests || !isTestPath(symbol.file_path)) &&
      isWithin(symbol.file_path),
  );
}

/** What a request for source names, with the text that its lines count in. */
export async function subjectIn(past: Past, request: WindowRequest): Promise<Dated> {
  const { symbol: name, file_path = '' } = request;
  if (name === undefined) {
    const path = repositoryPath(past.root, file_path);
    const file = await past.fileAt(path);
    if (file) return { file_path: path, text: file.text, as_of: file.label };
    const fix = {
      agent: 'Give a whole path, or another time. get_evolution says what changed when.',
      window: 'Try another time.',
    };
    throw new CairnError('not_found', `No source file ${path} is known as of ${past.label}.`, fix);
  }
  const all = await past.symbolsCalled(name);
  const isWithin = pathFilter(past.root, request.file_path);
  const found = all.filter(({ symbol }) => isWithin(symbol.file_path));
  const [only = past.formerSelf(name, request.file_path), second] = found;
  if (only && !second) return { file_path: only.symbol.file_path, ...only, as_of: past.label };
  const subject = `"${clipped(name, 200)}" as of ${past.label}`;
  if (!only) {
    const fix = { agent: 'get_timeline says when it existed, and under which names.' };
    throw new CairnError('not_found', `There is no symbol ${subject}.`, fix, { suggestions: [] });
  }
  const details = {
    candidates: found.slice(0, 20).map(({ symbol }) => symbol),
    total: found.length,
  };
  throw new CairnError('ambiguous', `${subject} is ambiguous.`, "Pass a candidate's id.", details);
}
