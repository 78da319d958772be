import { existsSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { definedIn } from '../../../../platform/collections';
import { CairnError, messageOf } from '../../../../platform/errors';
import { freeName } from '../../../../platform/file-names';
import type { JsonObject } from '../../../../platform/json';
import { renamePatiently } from '../../../../platform/rename';
import { clipped } from '../../../../platform/wording';
import { Folders } from '../../../files/folders';
import { Follower, type FileChange, type FollowerHost } from '../../../files/follower';
import type { Problem } from '../../../note';
import { readJson, writeJson } from '../json-file';
import type { Experience } from './experience';
import { INDEX_NAME, IndexFile, SET_ASIDE } from './index-file';
import { experienceFrom, SPELLINGS, withoutSpellings } from './spellings';

type Listener = (id: string, experience: Experience | undefined) => void;

interface Entry {
  name: string;
  experience?: Experience;
  problem?: Problem;
}

const REPLACED_INDEX = 'This index was damaged, and a new one has replaced it. It can be deleted.';
const SLUG_LENGTH = 60;
/** The subfolder of retired experiences. Their ids stay taken. */
export const ARCHIVE = 'archive';

/** The files in `experiences/`, which are the truth, held in memory from their first use. */
export class ExperienceStore {
  private readonly entries = new Map<string, Entry>();
  private readonly index: IndexFile;
  private readonly follower: Follower;

  constructor(
    readonly folder: string,
    private readonly host: FollowerHost,
    private readonly onChange: Listener,
  ) {
    this.index = new IndexFile(folder, host.clock);
    const folders = new Folders([folder], {
      followsLinks: true,
      mayHoldNotes: () => false,
      isNoteFile: (name) => isExperienceFile(name) || name.startsWith(SET_ASIDE),
    });
    this.follower = new Follower(folders, host, (files) =>
      files.forEach((file) => this.load(file)),
    );
  }

  /** Takes in what was added, edited or deleted by hand. */
  refresh(): Promise<void> {
    return this.follower.caughtUp();
  }

  refreshAtOnce(): void {
    this.follower.refreshAll();
  }

  all(): Experience[] {
    return [...this.entries.values()].flatMap(({ experience }) => experience ?? []);
  }

  /** As its file is now. It needs no `refresh`. */
  find(id: string): Experience | undefined {
    if (id !== basename(id) || !isExperienceFile(`${id}.json`)) return undefined;
    this.follower.refresh([basename(this.pathOf(id))]);
    return this.entries.get(id)?.experience;
  }

  require(id: string): Experience {
    const experience = this.find(id);
    if (experience) return experience;
    const message = `There is no experience "${clipped(id, 100)}".`;
    throw new CairnError('not_found', message, { agent: 'list_experiences gives their ids.' });
  }

  problems(): Problem[] {
    return [this.index, ...this.entries.values()].flatMap(({ problem }) => problem ?? []);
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
    const given = definedIn(changes);
    const replaced = Object.keys(given).flatMap((key) =>
      key === 'lessons' ? SPELLINGS.lessons : key,
    );
    const rest = withoutSpellings(readJson(this.pathOf(id)), replaced);
    return this.write(id, { ...rest, ...given });
  }

  remove(id: string): void {
    this.require(id);
    rmSync(this.pathOf(id));
    this.find(id);
  }

  /** Never replaces a file. */
  move(id: string, to: ExperienceStore): Experience {
    this.require(id);
    if (existsSync(to.pathOf(id))) {
      throw new CairnError('conflict', `${to.pathOf(id)} is in the way.`, 'Rename or delete it.');
    }
    mkdirSync(to.folder, { recursive: true });
    renamePatiently(this.pathOf(id), to.pathOf(id));
    this.find(id);
    return to.require(id);
  }

  write(id: string, json: JsonObject): Experience {
    writeJson(this.pathOf(id), json);
    return this.require(id);
  }

  /** The index can be made again, so a failure to write it loses nothing. */
  writeIndex(): void {
    try {
      this.index.write(this.all());
    } catch (error) {
      this.host.log.error('The index of experiences was not written', error);
    }
  }

  close(): void {
    this.follower.close();
  }

  private load([name, found]: FileChange): void {
    const id = name.replace(/\.json$/i, '');
    const entry: Entry = { name };
    try {
      if (found && name.startsWith(SET_ASIDE)) throw new Error(REPLACED_INDEX);
      entry.experience = found && readExperience(found.absolute).experience;
    } catch (error) {
      entry.problem = { path: join(this.folder, name), message: messageOf(error) };
    }
    if (found) this.entries.set(id, entry);
    else this.entries.delete(id);
    this.onChange(id, entry.experience);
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

function stemFor({ recorded_at, description, task_type }: Omit<Experience, 'id'>): string {
  const plain = description.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const words = (plain.match(/[a-z\d]+/g) ?? [task_type.replace(/\W/g, '')]).join('-');
  const slug =
    words.length > SLUG_LENGTH ? words.slice(0, SLUG_LENGTH).replace(/-[^-]*$/, '') : words;
  return `${recorded_at.slice(0, 10)}_${slug}`;
}
