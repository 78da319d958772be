/** The uses that two sides' changes break together, and neither by itself. */
import { Tally, type Recent } from '../../platform/collections';
import { linesOf } from '../../platform/merge';
import type { BrokenUse, FileTexts } from '../breaks/broken-use';
import { ANY_WORD } from '../breaks/threats';
import type { Query } from '../graph/reading/query';
import type { ChangedFile } from './changes';
import type { MergedFile } from './merged-files';
import type { Side } from './results';
import { spelledUses } from './spelled-uses';

export interface Merge {
  /** Of our side, whose graph supplies the files that neither has changed. */
  query: Query;
  files: MergedFile[];
  /** Tells each side from all others. */
  names: Record<Side, string>;
  /** Whether to judge every use that the merge can reach, rather than the likely ones. */
  isThorough: boolean;
}

export interface Judged {
  broken: BrokenUse[];
  unchecked: string[];
}

/** What was found for one side, and the state of the files for which that holds. */
export type Judgements = Recent<Judged & { state: string }>;

/** A side with more files than this is judged only where it spells a changed name. */
const MAX_BLIND_FILES = 100;

export function otherThan(side: Side): Side {
  return side === 'ours' ? 'theirs' : 'ours';
}

/** Those of one side's uses. Each changed file must have its `threat`. */
export async function breaksOn(merge: Merge, side: Side, known: Judgements): Promise<Judged> {
  if (merge.isThorough) return judge(merge, side);
  const { suspects, state } = suspectsOn(merge.files, side);
  if (suspects.length === 0) return { broken: [], unchecked: [] };

  // Any save may mend what is broken, but only one to the suspects or their targets can break more.
  const whole = merge.files
    .flatMap(({ changes }) => [changes[side]?.hash, changes[otherThan(side)]?.hash])
    .sort()
    .join();
  const key = `${merge.names[side]} < ${merge.names[otherThan(side)]}`;
  const last = known.get(key);
  if (last?.state === state || last?.state === whole) return last;
  const found = await judge(merge, side, suspects);
  known.delete(key);
  const isClean = found.broken.length + found.unchecked.length === 0;
  return known.obtain(key, () => ({ ...found, state: isClean ? state : whole }));
}

/** The files that a side has changed, and that spell something that the other has. */
function suspectsOn(files: readonly MergedFile[], side: Side) {
  const own = files.filter(({ changes, merged }) => changes[side] && merged !== undefined);
  const threats = files
    .filter(({ ours, theirs }) => ours !== theirs)
    .flatMap(({ changes }) => changes[otherThan(side)]?.threat?.words ?? []);
  const states: string[] = [];
  const suspects = own.filter(({ changes }) => {
    const { words, hash } = changes[side] as ChangedFile;
    const met = threats.filter(([word]) =>
      word === ANY_WORD ? own.length <= MAX_BLIND_FILES : words.has(word),
    );
    if (met.length > 0) states.push(`${hash} ${met.sort().join()}`);
    return met.length > 0;
  });
  return { suspects, state: states.sort().join() };
}

async function judge(
  { query, files }: Merge,
  side: Side,
  suspects?: MergedFile[],
): Promise<Judged> {
  const compare = (outcome: 'merged' | Side, only?: string[]) => {
    const texts = files.flatMap((file): FileTexts[] => {
      const { path, isUnknown: isUnread, [side]: before } = file;
      const after = isUnread ? (file[otherThan(side)] ?? before) : file[outcome];
      const isAsIndexed = before === file.ours && after === file.ours && !isUnread;
      return isAsIndexed ? [] : [{ path, before, after, isUnread }];
    });
    return query.services.checkouts.compare(query.checkout, texts, query.signal, only);
  };
  const byPath = new Map(files.map((file) => [file.path, file]));
  const lineIn = lineReader();
  /** The same for one use in any version of its file. */
  const spellingOf = ({ file_path, line }: BrokenUse, version: 'merged' | Side): string =>
    `${file_path} ${lineIn(byPath.get(file_path)?.[version], line) ?? line}`;
  const isOwn = ({ file_path, line }: BrokenUse): boolean => {
    const file = byPath.get(file_path);
    const own = file?.changes[side]?.after ?? file?.[side] ?? '';
    return !file || own.includes(lineIn(file.merged, line) ?? '\0');
  };

  const { findings, lostNames, unchecked } = await compare(
    'merged',
    suspects?.map(({ path }) => path),
  );
  const found: BrokenUse[] = findings.filter(isOwn).map(({ causes: _causes, ...use }) => use);
  const alone = new Tally<string>();
  if (found.length > 0) {
    const paths = [...new Set(found.map(({ file_path }) => file_path))];
    const others = await compare(otherThan(side), paths);
    for (const use of others.findings) alone.add(spellingOf(use, otherThan(side)));
  }
  const broken = found.filter((use) => {
    alone.add(spellingOf(use, 'merged'), -1);
    return alone.of(spellingOf(use, 'merged')) < 0;
  });

  const places = new Set(findings.map(({ file_path, line }) => `${file_path}:${line}`));
  for (const file of lostNames.length > 0 ? (suspects ?? files) : []) {
    if (!file.changes[side] || unchecked.includes(file.path)) continue;
    const uses = await spelledUses(query, file, side, lostNames);
    broken.push(...uses.filter((use) => isOwn(use) && !places.has(`${file.path}:${use.line}`)));
  }
  return { broken, unchecked };
}

function lineReader(): (text: string | undefined, line: number) => string | undefined {
  const split = new Map<string, string[]>();
  return (text, line) => {
    if (text === undefined) return undefined;
    if (!split.has(text)) split.set(text, linesOf(text));
    return split.get(text)?.[line - 1]?.trim();
  };
}
