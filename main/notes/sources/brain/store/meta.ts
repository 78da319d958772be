import { closeSync, fstatSync, openSync, readFileSync, readSync, writeFileSync } from 'node:fs';
import { isoNow } from '../../../../platform/clock';
import { CairnError } from '../../../../platform/errors';
import { stringsOf } from '../../../../platform/front-matter';
import { parseObject } from '../../../../platform/json';
import type { Platform } from '../../../../platform/platform';
import { decodeText, requireExact } from '../../../../platform/text';
import type { Folders } from '../../../files/folders';

export interface LogLine {
  ts: string;
  op: string;
  author: string;
  [field: string]: unknown;
}

/** A term, in lower case, and its expansions. */
export type Synonyms = Map<string, string[]>;

const LOG = '_meta/log.jsonl';
export const SYNONYMS = '_meta/synonyms.json';

/** The files in a brain's `_meta` folder. */
export class Meta {
  private cached: { text: string; synonyms: Synonyms | undefined } | undefined;

  constructor(
    private readonly folders: () => Folders,
    private readonly host: Pick<Platform, 'clock' | 'log'>,
  ) {}

  /** One line for each entry. What they record has happened, so a failure here is only reported. */
  log(entries: { op: string; [field: string]: unknown }[], author = 'cairn'): void {
    if (entries.length === 0) return;
    const ts = isoNow(this.host.clock);
    const lines = entries.map(({ op, ...rest }) => JSON.stringify({ ts, op, author, ...rest }));
    try {
      appendLines(this.folders().prepare(LOG), lines);
    } catch (error) {
      this.host.log.error("A brain's log could not be written", error);
    }
  }

  /** Oldest first, without the lines that cannot be read. */
  readLog(): LogLine[] {
    const lines = this.textOf(LOG).split('\n').map(parseObject);
    return lines.filter((line): line is LogLine => typeof line?.op === 'string');
  }

  /** None while the file is broken. */
  synonyms(): Synonyms {
    return this.readSynonyms() ?? new Map<string, string[]>();
  }

  get synonymsWarning(): string | undefined {
    return this.readSynonyms() ? undefined : `${SYNONYMS} is not a JSON object, so it is not used.`;
  }

  /** Refuses to replace a file that could not be read. */
  writeSynonyms(synonyms: Synonyms): void {
    const warning = this.synonymsWarning;
    if (warning) throw new CairnError('unreadable', warning, 'Repair or delete it by hand.');
    const found = this.folders().find(SYNONYMS);
    if (found) requireExact(readFileSync(found.absolute), SYNONYMS);
    this.folders().write(SYNONYMS, `${JSON.stringify(Object.fromEntries(synonyms), null, 2)}\n`);
  }

  private readSynonyms(): Synonyms | undefined {
    let text: string;
    try {
      text = this.textOf(SYNONYMS).trim() || '{}';
    } catch {
      return undefined;
    }
    if (this.cached?.text !== text) {
      const read = parseObject(text);
      const entries = Object.entries(read ?? {}).map(
        ([term, list]) => [term.trim().toLowerCase(), stringsOf(list)] as const,
      );
      this.cached = { text, synonyms: read && new Map(entries) };
    }
    return this.cached.synonyms;
  }

  private textOf(path: string): string {
    const found = this.folders().find(path);
    return found ? decodeText(readFileSync(found.absolute)) : '';
  }
}

/** A last line that was cut short must not swallow the next. */
function appendLines(path: string, lines: string[]): void {
  const file = openSync(path, 'a+', 0o600);
  try {
    const last = Buffer.from('\n');
    readSync(file, last, 0, 1, Math.max(0, fstatSync(file).size - 1));
    writeFileSync(file, `${last.toString() === '\n' ? '' : '\n'}${lines.join('\n')}\n`);
  } finally {
    closeSync(file);
  }
}
