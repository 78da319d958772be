import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { CairnError, messageOf } from '../../../../platform/errors';
import { freeName } from '../../../../platform/file-names';
import { stampOf } from '../../../../platform/file-stamp';
import type { JsonObject } from '../../../../platform/json';
import type { Platform } from '../../../../platform/platform';
import { inSlices, mapping } from '../../../../platform/slices';
import { SerialQueue } from '../../../../platform/serial-queue';
import { clipped } from '../../../../platform/wording';
import { readJson, writeJson, type Problem } from '../json-file';
import type { Experience } from './experience';
import { INDEX_NAME, IndexFile } from './index-file';
import { experienceFrom, SPELLINGS, withoutSpellings } from './spellings';

type Listener = (id: string, experience: Experience | undefined) => void;

interface Entry {
  name: string;
  stamp: string;
  experience?: Experience;
  problem?: Problem;
}

/** Up to this many files are all looked at before each answer. More are, behind it. */
const FEW_FILES = 400;
const RECHECK_MS = 5000;
const AFTER_THE_ANSWER_MS = 100;
const SLUG_LENGTH = 60;
/** The subfolder of retired experiences. Their ids stay taken. */
export const ARCHIVE = 'archive';

/** The files in `experiences/`, which are the truth, held in memory from their first use. */
export class ExperienceStore {
  private readonly entries = new Map<string, Entry>();
  private readonly index: IndexFile;
  private folderStamp: string | undefined;
  private sweptAt = 0;
  private readonly sweeps = new SerialQueue();

  constructor(
    readonly folder: string,
    private readonly host: Pick<Platform, 'clock' | 'log'>,
    private readonly onChange: Listener,
  ) {
    this.index = new IndexFile(folder, host.clock);
  }

  /** Takes in what was added, edited or deleted by hand. */
  async refresh(): Promise<void> {
    const isDue = this.entries.size <= FEW_FILES || stampOf(this.folder) !== this.folderStamp;
    if (isDue) return this.sweep();
    if (this.host.clock.now() - this.sweptAt >= RECHECK_MS) {
      this.sweptAt = this.host.clock.now();
      this.host.clock.after(AFTER_THE_ANSWER_MS, () => void this.sweep());
    }
  }

  refreshAtOnce(): void {
    for (const name of this.names()) this.load(name);
  }

  all(): Experience[] {
    const all: Experience[] = [];
    for (const { experience } of this.entries.values()) if (experience) all.push(experience);
    return all;
  }

  /** As its file is now. It needs no `refresh`. */
  find(id: string): Experience | undefined {
    if (id !== basename(id) || !isExperienceFile(`${id}.json`)) return undefined;
    return this.load(this.entries.get(id)?.name ?? `${id}.json`);
  }

  require(id: string): Experience {
    const experience = this.find(id);
    if (experience) return experience;
    const message = `There is no experience "${clipped(id, 100)}".`;
    throw new CairnError('not_found', message, { agent: 'list_experiences gives their ids.' });
  }

  problems(): Problem[] {
    const problems = this.index.problems();
    for (const { problem } of this.entries.values()) if (problem) problems.push(problem);
    return problems;
  }

  /** Never replaces a file. `extra` holds fields that only its writer knows. */
  add(fields: Omit<Experience, 'id'>, extra: JsonObject = {}, stem = stemFor(fields)): Experience {
    const isRetired = (name: string) => existsSync(join(this.folder, ARCHIVE, `${name}.json`));
    const id = freeName(stem, (name) => existsSync(this.pathOf(name)) || isRetired(name));
    return this.write(id, { ...withoutSpellings(extra, Object.keys(fields)), ...fields, id });
  }

  /** Keeps whatever else the file holds. */
  change(id: string, changes: Partial<Experience>): Experience {
    this.require(id);
    const given = Object.entries(changes).filter(([, value]) => value !== undefined);
    const replaced = given.flatMap(([key]) => (key === 'lessons' ? SPELLINGS.lessons : key));
    const rest = withoutSpellings(readJson(this.pathOf(id)), replaced);
    return this.write(id, { ...rest, ...Object.fromEntries(given) });
  }

  remove(id: string): void {
    this.require(id);
    this.changing(() => rmSync(this.pathOf(id)));
    this.find(id);
  }

  /** Never replaces a file. */
  move(id: string, to: ExperienceStore): Experience {
    this.require(id);
    if (existsSync(to.pathOf(id))) {
      throw new CairnError('conflict', `${to.pathOf(id)} is in the way.`, 'Rename or delete it.');
    }
    mkdirSync(to.folder, { recursive: true });
    renameSync(this.pathOf(id), to.pathOf(id));
    this.find(id);
    return to.require(id);
  }

  write(id: string, json: JsonObject): Experience {
    this.changing(() => writeJson(this.pathOf(id), json));
    return this.require(id);
  }

  /** The index can be made again, so a failure to write it loses nothing. */
  writeIndex(): void {
    try {
      this.changing(() => this.index.write(this.all()));
    } catch (error) {
      this.host.log.error('The index of experiences was not written', error);
    }
  }

  /** Cairn's own writes are no reason to look at every file again. */
  private changing(action: () => void): void {
    const wasCurrent = stampOf(this.folder) === this.folderStamp;
    action();
    if (wasCurrent) this.folderStamp = stampOf(this.folder);
  }

  private sweep(): Promise<void> {
    this.sweptAt = this.host.clock.now();
    return this.sweeps.take(async () => {
      const stamp = stampOf(this.folder);
      await inSlices(mapping(this.names(), (name) => this.load(name)));
      this.folderStamp = stamp;
    });
  }

  /** Of the files that are there, and those that were. */
  private names(): Set<string> {
    const listed = namesIn(this.folder);
    this.index.notice(listed);
    const known = Array.from(this.entries.values(), ({ name }) => name);
    return new Set([...known, ...listed.filter(isExperienceFile)]);
  }

  private load(name: string): Experience | undefined {
    const id = name.slice(0, -'.json'.length);
    const path = join(this.folder, name);
    const stamp = stampOf(path);
    const known = this.entries.get(id);
    if (stamp === (known?.stamp ?? '')) return known?.experience;

    const entry: Entry = { name, stamp };
    try {
      if (stamp !== '') entry.experience = readExperience(path).experience;
    } catch (error) {
      entry.problem = { path, message: messageOf(error) };
    }
    if (stamp === '') this.entries.delete(id);
    else this.entries.set(id, entry);
    this.onChange(id, entry.experience);
    return entry.experience;
  }

  private pathOf(id: string): string {
    return join(this.folder, this.entries.get(id)?.name ?? `${id}.json`);
  }
}

export function readExperience(path: string): { experience: Experience; json: JsonObject } {
  const json = readJson(path);
  const id = basename(path).slice(0, -'.json'.length);
  return { experience: experienceFrom(json, id, () => statSync(path).mtimeMs), json };
}

export function isExperienceFile(name: string): boolean {
  return /^[^.\0][^\0]*\.json$/i.test(name) && name.toLowerCase() !== INDEX_NAME;
}

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

function stemFor({ recorded_at, description, task_type }: Omit<Experience, 'id'>): string {
  const plain = description.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const words = (plain.match(/[a-z\d]+/g) ?? [task_type.replace(/\W/g, '')]).join('-');
  const slug =
    words.length > SLUG_LENGTH ? words.slice(0, SLUG_LENGTH).replace(/-[^-]*$/, '') : words;
  return `${recorded_at.slice(0, 10)}_${slug}`;
}
