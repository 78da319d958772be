import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeAtomically } from '../../platform/atomic-write';
import { isoNow, type Clock } from '../../platform/clock';
import { messageOf } from '../../platform/errors';
import { freeName } from '../../platform/file-names';
import { editMarkdownBytes } from '../../platform/front-matter';
import { decodeText } from '../../platform/text';
import { wordsOf } from '../../search';
import type { SavedState, WorkState } from './state';
import { readState, stateMarkdown } from './state-file';

export interface Listing {
  /** Newest first. */
  states: SavedState[];
  /** Files that could not be read. They are kept. */
  problems: string[];
}

const FILE = 'STATE.md';
const ARCHIVE = 'archive';

/** The states on disk: `<id>/STATE.md` while they wait, and `archive/<time>-<id>/STATE.md` after. */
export class StateStore {
  constructor(
    readonly folder: string,
    private readonly clock: Clock,
  ) {}

  list(folder = this.folder): Listing {
    const listing: Listing = { states: [], problems: [] };
    for (const state_id of existsSync(folder) ? readdirSync(folder) : []) {
      const path = join(folder, state_id, FILE);
      if (!existsSync(path)) continue;
      try {
        listing.states.push({ state_id, path, ...readState(decodeText(readFileSync(path)), path) });
      } catch (error) {
        listing.problems.push(messageOf(error));
      }
    }
    listing.states.sort((a, b) => b.timestamp.localeCompare(a.timestamp));
    return listing;
  }

  /** `replaced` is where the earlier state of the same checkout, agent and skill now is. */
  put(state: WorkState): SavedState & { replaced?: string } {
    const state_id = idOf(state);
    const path = join(this.folder, state_id, FILE);
    const replaced = existsSync(path) ? this.copyToArchive({ state_id, path }) : undefined;
    write(path, stateMarkdown(state));
    return { state_id, path, ...state, replaced };
  }

  /** Gives the copy's path. */
  copyToArchive({ state_id, path }: Pick<SavedState, 'state_id' | 'path'>): string {
    const time = isoNow(this.clock).replace(/[-:]|\.\d+/g, '');
    const stem = join(this.folder, ARCHIVE, `${time}-${state_id}`);
    const folder = freeName(stem, existsSync);
    write(join(folder, FILE), readFileSync(path));
    return join(folder, FILE);
  }

  remove({ path }: SavedState): void {
    rmSync(dirname(path), { recursive: true, force: true });
  }

  /** A state's id follows from its folder, which another project may come to use. */
  move(repoId: string, from: string, to: string): void {
    for (const state of this.list().states) {
      if (state.repo_id !== repoId || state.project_dir !== from) continue;
      const moved = editMarkdownBytes(readFileSync(state.path), { fields: { project_dir: to } });
      const stem = join(this.folder, idOf({ ...state, project_dir: to }));
      write(join(freeName(stem, existsSync), FILE), moved);
      this.remove(state);
    }
  }

  forget(repoId: string): void {
    const all = [...this.list().states, ...this.list(join(this.folder, ARCHIVE)).states];
    for (const state of all) if (state.repo_id === repoId) this.remove(state);
  }
}

export function idOf({ project_dir, agent_id, skill }: WorkState): string {
  const hash = createHash('sha1').update(JSON.stringify([project_dir, agent_id, skill]));
  const name = wordsOf(skill).join('-').slice(0, 40) || 'work';
  return `${name}-${hash.digest('hex').slice(0, 8)}`;
}

function write(path: string, content: string | Buffer): void {
  mkdirSync(dirname(path), { recursive: true });
  writeAtomically(path, content);
}
