import { prepared, type Database } from '../../platform/database/connection';
import { parentOf, ROOT, statInPlace } from '../../platform/paths';
import { counted } from '../../platform/wording';
import type { Checkout } from '../checkout';
import type { Problem } from '../extraction/facts';
import { isMedia } from '../files/file-kinds';
import { IgnoreRules } from '../files/ignore-rules';
import type { Rule } from '../files/pattern-layer';
import type { RuleSources } from '../files/rule-sources';
import { languageWithId } from '../languages';
import { Ledger, type LedgerEntry } from '../store/ledger';
import type { FileExplanation } from './reports';

type Finding = Omit<FileExplanation, 'repo_id' | 'file_path' | 'indexed'>;

/** Says whether the file at `path` is in a checkout's graph, and if not, why. */
export function explainFile(
  database: Database,
  { id, repoId, root }: Checkout,
  sources: RuleSources,
  path: string,
): FileExplanation {
  const ledger = new Ledger(database, id);
  const entry = ledger.get(path);
  const finding = entry
    ? fromLedger(database, entry)
    : (behindSkipped(ledger, path) ?? fromDisk(new IgnoreRules(root, sources), path));
  return { repo_id: repoId, file_path: path, indexed: finding.reason === undefined, ...finding };
}

function fromLedger(database: Database, entry: LedgerEntry): Finding {
  if (entry.skipReason)
    return { reason: entry.skipReason, message: `Skipped. ${entry.skipMessage}` };
  const problems = JSON.parse(entry.problems) as Problem[];
  const sql = 'SELECT language FROM files WHERE id = ?';
  const language = prepared<string>(database, sql).pluck().get(entry.fileId);
  if (!languageWithId(language)) {
    const imports = entry.provides === null ? '' : ', and read to resolve imports';
    return { message: `Indexed as text${imports}.`, language, problems };
  }
  const caveat = problems.length > 0 ? ', as far as it parses' : '';
  const message = `Indexed as ${language}, with ${counted(entry.symbolCount, 'symbol')}${caveat}.`;
  return { message, language, symbols: entry.symbolCount, problems };
}

function behindSkipped(ledger: Ledger, path: string): Finding | undefined {
  for (let folder = parentOf(path); folder !== ROOT; folder = parentOf(folder)) {
    const { skipReason, skipMessage } = ledger.get(folder) ?? {};
    if (skipReason) return { reason: skipReason, message: `${folder} is skipped. ${skipMessage}` };
  }
  return undefined;
}

function fromDisk(rules: IgnoreRules, path: string): Finding {
  const stats = statInPlace(rules.root, path);
  const rule = rules.excluding(path, stats?.isDirectory() ?? false);
  if (rule) return { reason: 'ignored', rule, message: describeRule(rule) };
  if (!stats) return { reason: 'missing', message: 'There is no such file.' };
  if (stats.isDirectory()) {
    return { reason: 'folder', message: 'It is a folder, and no rule leaves it out.' };
  }
  if (isMedia(path)) return { reason: 'unsupported', message: 'It is not a text file.' };
  const message =
    'It has not been indexed yet. Indexing the folder again brings the graph up to date.';
  return { reason: 'pending', message };
}

function describeRule({ source, line, pattern }: Rule): string {
  const where = line === undefined ? source : `${source}, line ${line}`;
  return `Ignored by "${pattern}" in ${where}. A "!" pattern in .cairnignore brings it back.`;
}
