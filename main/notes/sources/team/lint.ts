import { findSecrets } from '../../../platform/secrets';
import { clipped } from '../../../platform/wording';
import { wikilinksIn } from '../../wikilinks';
import {
  ENTRY_TYPES,
  frontMatterOf,
  hasConflictMarkers,
  isRealDay,
  nameKeyOf,
  type Entry,
} from './store/entry';
import { INDEX_FILE } from './store/index-file';
import type { Snapshot } from './store/snapshot';

export type LintCode =
  | 'BUDGET'
  | 'DANGLING'
  | 'ORPHAN'
  | 'STRAY'
  | 'FM_MISSING'
  | 'FM_KEYS'
  | 'FM_NAME'
  | 'FM_TYPE'
  | 'FM_DATE'
  | 'WIKILINK'
  | 'NEAR_DUP'
  | 'SECRET'
  | 'CONFLICT';

export interface Finding {
  code: LintCode;
  /** In the store. */
  path: string;
  message: string;
}

type Fault = [LintCode, string];

const KEYS = ['name', 'description', 'metadata', 'date'];

/** Checks a store. It needs no engine, and reads nothing but the snapshot. */
export function lint(store: Snapshot, budget: number): Finding[] {
  const at = (path: string, faults: Fault[]): Finding[] =>
    faults.map(([code, message]) => ({ code, path, message }));
  const findings = [
    ...at(INDEX_FILE, indexFaults(store, budget)),
    ...store.strays.flatMap((name) =>
      at(name, [['STRAY', 'only README.md, MEMORY.md and the three folders belong at the root']]),
    ),
    ...store.entries.flatMap((entry) =>
      at(entry.path, [...frontMatterFaults(entry, store), ...linkFaults(entry, store)]),
    ),
  ];
  for (const [path, text] of store.texts) {
    const secrets = findSecrets(text);
    const faults = secrets.map(({ kind, line }): Fault => ['SECRET', `line ${line} holds ${kind}`]);
    if (hasConflictMarkers(text)) faults.push(['CONFLICT', 'a merge has left conflict markers']);
    findings.push(...at(path, faults));
  }
  return findings;
}

export function findingLine({ code, path, message }: Finding): string {
  return `${code} ${path}: ${message}`;
}

function indexFaults({ texts, index, lineCount }: Snapshot, budget: number): Fault[] {
  if (!texts.has(INDEX_FILE)) return [['FM_MISSING', 'the store has no index']];
  const faults = index
    .filter(({ target }) => !texts.has(target))
    .map(({ target }): Fault => [
      'DANGLING',
      `a line links to ${target}, which is no file of the store`,
    ]);
  if (lineCount > budget)
    faults.unshift(['BUDGET', `${lineCount} lines, over the budget of ${budget}`]);
  return faults;
}

function frontMatterFaults(entry: Entry, store: Snapshot): Fault[] {
  const { fields, raw, warning } = frontMatterOf(store.texts.get(entry.path) ?? '');
  if (raw === '') return [['FM_MISSING', warning ?? 'the file has no front matter']];
  if (warning) return [['FM_KEYS', warning]];

  const { name, description, metadata, date } = fields;
  const inner = (typeof metadata === 'object' && metadata) || {};
  const { type } = inner as { type?: unknown };
  const faults: Fault[] = [];
  const keys = Object.keys(fields);
  if (keys.toSorted().join() !== KEYS.toSorted().join()) {
    faults.push(['FM_KEYS', `the keys must be ${KEYS.join(', ')}, not ${keys.join(', ')}`]);
  } else if (Object.keys(inner).join() !== 'type') {
    faults.push(['FM_KEYS', 'metadata must hold type, and nothing else']);
  } else if (typeof description !== 'string') {
    faults.push(['FM_KEYS', 'description must be one line of text']);
  }
  if (name !== undefined && name !== entry.name) {
    faults.push(['FM_NAME', `the name ${shown(name)} differs from the file's`]);
  }
  if (type !== undefined && type !== entry.type) {
    const isKnown = ENTRY_TYPES.some((each) => each === type);
    const expected = isKnown ? `${entry.type} in this folder` : `one of ${ENTRY_TYPES.join(', ')}`;
    faults.push(['FM_TYPE', `the type must be ${expected}, not ${shown(type)}`]);
  }
  if (date !== undefined && !isRealDay(date)) {
    faults.push(['FM_DATE', `${shown(date)} is not a real day, written YYYY-MM-DD`]);
  }
  return faults;
}

function linkFaults(entry: Entry, store: Snapshot): Fault[] {
  const faults = wikilinksIn(entry.body)
    .filter((link) => !store.entries.some(({ name }) => name === link.trim()))
    .map((link): Fault => ['WIKILINK', `[[${link}]] names no entry`]);
  if (store.texts.has(INDEX_FILE) && !store.lineOf(entry)) {
    faults.push(['ORPHAN', `${INDEX_FILE} has no line for it`]);
  }
  const stem = nameKeyOf(entry.name);
  const first = store.entries.find(({ name }) => nameKeyOf(name) === stem);
  if (first && first !== entry)
    faults.push(['NEAR_DUP', `its name is nearly that of ${first.path}`]);
  return faults;
}

function shown(value: unknown): string {
  return clipped(JSON.stringify(value), 80);
}
