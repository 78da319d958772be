import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { QueryServices } from '../../code';
import type { History } from '../../history';
import { isoNow } from '../../platform/clock';
import { CairnError } from '../../platform/errors';
import { gitLocationAt } from '../../platform/git/location';
import { readHead } from '../../platform/git/refs';
import { canonical } from '../../platform/paths';
import type { Platform } from '../../platform/platform';
import { decodeText } from '../../platform/text';
import { clipped } from '../../platform/wording';
import type { Plan } from '../plans/plan';
import type { Plans } from '../plans/plans';
import { idOf, StateStore, type Listing } from './state-store';
import { whatHappenedSince, type Since } from './since';
import type { SavedState, WorkState } from './state';
import { readState } from './state-file';
import { artifactExists, symbolsDifferingFrom, worktreesOf } from './surroundings';

export type Pause = Omit<WorkState, 'timestamp' | 'artifacts'> & { artifacts: string[] };

export interface Resumed extends SavedState, Since {
  /** As it stands now. */
  plan?: Plan;
  archived_to: string;
}

type Host = Platform & QueryServices & { plans: Plans; history: History };

const MAX_STATE_BYTES = 16 * 1024 * 1024;

/** Work that was put down, to be taken up by a session that knows nothing of it. */
export class PausedWork {
  private readonly store: StateStore;

  constructor(private readonly host: Host) {
    this.store = new StateStore(join(host.home.experience, 'states'), host.clock);
    host.events.on('repository_changed', ({ repo_id, forget }) => {
      if (forget) this.store.forget(repo_id);
    });
    host.events.on('repository_moved', ({ repo_id, from, to }) =>
      this.store.move(repo_id, from, to),
    );
  }

  async pause(given: Pause): Promise<SavedState & { replaced?: string }> {
    const { project_dir: root, repo_id, agent_id, skill, phase } = given;
    const { clock, events, plans } = this.host;
    const saved = this.store.put({
      ...given,
      timestamp: isoNow(clock),
      artifacts: given.artifacts.map((path) => ({ path, exists: artifactExists(path, root) })),
      plan_id: plans.openPlan(repo_id && root, agent_id)?.plan_id,
      ...(root && (await this.seenInGit(root))),
      history_cursor: repo_id && root ? await this.cursorOf(repo_id, root) : undefined,
    });
    const event = { skill, phase, repo_id, agent_id, path: saved.path };
    events.emit('session_paused', event);
    events.emit('task_completed', event);
    events.emit('paused_work_changed', { repo_id });
    return saved;
  }

  list(): Listing {
    return this.store.list();
  }

  require(id: string): SavedState {
    const state = this.list().states.find(({ state_id }) => state_id === id);
    if (state) return state;
    const fix = {
      agent: 'It may have been resumed. resume_work without an id lists those that wait.',
      window: 'It may have been resumed.',
    };
    throw new CairnError('not_found', `No paused work has the id "${clipped(id, 80)}".`, fix);
  }

  /** Only a Markdown file that proves to be a state is read, wherever it lies. */
  load(absolute: string): SavedState {
    const path = canonical(absolute);
    const file = statSync(path, { throwIfNoEntry: false });
    const fix = 'Give the path of a STATE.md.';
    if (!file) throw new CairnError('not_found', `There is no file ${absolute}.`, fix);
    if (!file.isFile() || !/\.md$/i.test(path) || file.size > MAX_STATE_BYTES) {
      throw new CairnError('invalid_path', `${absolute} is not a STATE.md.`, fix);
    }
    const own = this.list().states.find((state) => canonical(state.path) === path);
    if (own) return own;
    const state = readState(decodeText(readFileSync(path)), path);
    return { state_id: idOf(state), path, ...state };
  }

  /** Archives the state. A file of another tool's is copied there, and left where it is. */
  async resume(state: SavedState): Promise<Resumed> {
    const since = await whatHappenedSince(state, this.host);
    const plan = this.host.plans.list().find(({ plan_id }) => plan_id === state.plan_id);
    const latest = this.load(state.path);
    if (latest.timestamp !== state.timestamp) return this.resume(latest);
    const archived_to = this.store.copyToArchive(state);
    if (this.list().states.some(({ path }) => path === state.path)) this.remove(state);
    return { ...state, ...since, plan, archived_to };
  }

  remove(state: SavedState): void {
    this.store.remove(state);
    this.host.events.emit('paused_work_changed', { repo_id: state.repo_id });
  }

  private async cursorOf(repoId: string, root: string): Promise<number> {
    const { history } = this.host;
    await history.caughtUp({ root });
    return history.cursor(repoId);
  }

  private async seenInGit(root: string): Promise<Partial<WorkState>> {
    const location = gitLocationAt(root);
    if (!location) return {};
    const { branch, commit } = await readHead(location);
    return {
      git_branch: branch ?? undefined,
      git_commit: commit ?? undefined,
      worktrees: await worktreesOf(root),
      uncommitted_symbols: await symbolsDifferingFrom(this.host, root, commit ?? undefined),
    };
  }
}
