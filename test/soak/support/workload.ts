import { appendFileSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { claudeTurn } from '../../sessions/claude-transcript';
import { git, writeFiles } from '../../support/scratch';
import { Acknowledged } from './acknowledged';
import type { Dice } from './plan';
import { teamFact, textFile, writeTranscript } from './project';
import type { Served } from './served';

export const STEP_FILES = 100;
const WORKTREES = 2;

/** Writes of every kind, and a record of each that the engine acknowledged. */
export class Workload {
  readonly acknowledged: Acknowledged;
  private serial = 0;
  private lives = 0;

  constructor(
    private readonly served: Served,
    private readonly root: string,
    private readonly dice: Dice,
  ) {
    this.acknowledged = new Acknowledged(served);
  }

  /** For one life of the engine: steps to repeat side by side until it has gone. The first is the slowest. */
  activities(): (() => Promise<void>)[] {
    const slow = [
      ...[this.converse, this.inWorktree, this.importSession, this.undo, this.reindex],
      ...[this.save, this.saveText, this.tellTeam, this.consolidate, this.forgetSession],
    ];
    const quick = [
      this.remember,
      this.append,
      this.retire,
      this.ingest,
      this.coordinate,
      this.learn,
    ];
    // All at once, none would get far in one life.
    const steps = [slow[this.lives++ % slow.length], this.dice.pick(slow), this.dice.pick(quick)];
    return [...new Set(steps)].map((step) => async () => {
      await step.call(this, ++this.serial);
      await sleep(this.dice.below(60));
    });
  }

  /** The main checkout, and the worktrees that there are now. */
  checkouts(): string[] {
    const worktrees = Array.from({ length: WORKTREES }, (_, index) => this.worktreeAt(index));
    return [this.root, ...worktrees.filter((path) => existsSync(path))];
  }

  /** Files that others import come and go, and one function gains a version each time. */
  private async save(serial: number) {
    const { dice, root } = this;
    const [index, other] = [dice.below(STEP_FILES), dice.below(STEP_FILES)];
    const source = `import m${other}\n\ndef step${index}():\n    m${other}.step${other}()\n`;
    if (dice.chance(0.2)) rmSync(join(root, `steps/m${index}.py`), { force: true });
    else writeFiles(root, { [`steps/m${index}.py`]: source });

    const symbol = `tried${serial % 50}`;
    writeFiles(root, { [`${symbol}.py`]: `def ${symbol}():\n    return 'version ${serial}.'\n` });
    const input = { symbol, compress: false, limit: 200 };
    // History does not show a save during a large index.
    await this.acknowledged.ifShown('saves', 'get_episode_replay', input, `version ${serial}.`);
  }

  private async saveText(serial: number) {
    const query = `banner${serial}x`;
    const [path, text] = textFile(serial, query);
    writeFiles(this.root, { [path]: text });
    const find = async () => JSON.stringify(await this.served.call('find_code', { query }));
    if (!(await find()).includes(path)) return;
    // A later kill may leave the graph partial for a while.
    this.acknowledged.add('text files', () => expect.poll(find).toContain(path));
  }

  private async remember(serial: number, where = {}) {
    const text = `Queue ${serial} drains at ${serial * 7} messages a minute.`;
    const { id } = await this.served.call('remember', { text, type: 'decision', ...where });
    this.acknowledged.shows('memories', 'read_memory', { id }, text);
  }

  private async append(serial: number) {
    const text = `Diary ${Math.floor(serial / 100)} of the night shift.`;
    const { id } = await this.served.call('remember', { text, type: 'decision', scope: 'global' });
    const append = `Entry ${serial} is written.`;
    await this.served.call('update_memory', { id, append });
    this.acknowledged.shows('appends', 'read_memory', { id }, append);
  }

  /** A note is corrected, archived, or archived and brought back. */
  private async retire(serial: number) {
    const { served, acknowledged } = this;
    const query = `valve${serial}x`;
    const [text, correction] = [`${query} opens at dawn.`, `${query} stays shut all week.`];
    const { id } = await served.call('remember', { text, type: 'decision' });
    const isNotRecalled = async (read) =>
      expect(await read('recall', { query, source: 'brain' })).not.toContain(text);
    if (this.dice.chance(0.4)) {
      await served.call('remember', { text: correction, type: 'decision', supersedes: id });
      acknowledged.shows('corrections', 'recall', { query, source: 'brain' }, correction);
      return;
    }
    await served.call('forget', { id });
    if (this.dice.chance(0.5)) return acknowledged.add('archived notes', isNotRecalled);
    await served.call('restore_memory', { id });
    acknowledged.shows('restored notes', 'recall', { query, source: 'brain' }, text);
  }

  private async ingest(serial: number) {
    const query = `harbour${serial}x`;
    const [path, text] = [`manuals/${serial}.md`, `Ships wait outside ${query}.`];
    writeFiles(this.root, { [path]: `# Manual ${serial}\n\n${text}\n` });
    await this.served.call('ingest', { path: join(this.root, path) });
    this.acknowledged.shows('documents', 'recall', { query, type: 'chunk', depth: 2 }, text);
  }

  /** Team memory has room for few entries, so each is revised. Git must hold every version. */
  private async tellTeam(serial: number) {
    const fact = `The office sends ${serial} forms a year.`;
    await this.served.call('team_remember', { ...teamFact(serial % 3, fact), distinct: true });
    this.acknowledged.add('team entries', async () =>
      expect(git(this.root, 'log', '--format=%h', `-S${fact}`, '--', '.agents')).not.toBe(''),
    );
  }

  private async coordinate(serial: number) {
    const agent_id = `agent${serial % 5}`;
    const task_id = `task${serial}`;
    await this.served.call('fleet_add_task', { title: `Task ${serial}`, task_id });
    this.acknowledged.shows('tasks', 'fleet_export', {}, `"${task_id}"`);
    const resource = `lock${serial}.ts`;
    await this.served.call('fleet_lock', { agent_id, resource });
    this.acknowledged.shows('locks', 'fleet_lock', { agent_id: 'rival', resource }, agent_id);
  }

  private async learn(serial: number) {
    const description = `Mend importer ${serial}`;
    const lesson = {
      task_type: 'bug',
      outcome: 'success',
      description,
      lessons: [`Try ${serial}.`],
    };
    const { id } = await this.served.call('record_experience', lesson);
    this.acknowledged.shows('experiences', 'get_experience', { id }, description);
    const title = `Plan ${serial}`;
    const plan = { title, size: 'medium', steps: [{ description }] };
    const { plan_id } = await this.served.call('propose_plan', plan);
    this.acknowledged.shows('plans', 'get_plan', { plan_id }, title);
  }

  /** A session of one turn. Each hook's answer acknowledges what the hook told. */
  private async converse(serial: number, root = this.root) {
    const { served, acknowledged } = this;
    const session_id = `live-${serial}`;
    const transcript_path = join(served.folder, `${session_id}.jsonl`);
    const session = served.session(root, session_id, { transcript_path });
    const shows = (kind: string, wanted: string) =>
      acknowledged.shows(kind, 'get_session', { session_id }, wanted);

    const prompt = `From now on, never ship more than ${serial} crates to depot${serial}x.`;
    await session.hook('start');
    await session.say(prompt);
    shows('prompts', prompt);
    const text = `def crates${serial}():\n    return 'edit ${serial}.'\n`;
    await session.edit(`depots/d${serial % 20}.py`, text);
    shows('edits', `edit ${serial}.`);
    await session.run(`make depot${serial}`);
    shows('commands', `make depot${serial}`);
    appendFileSync(
      transcript_path,
      claudeTurn({ sessionId: session_id, cwd: root }, serial, prompt),
    );
    await session.answer(`Answer ${serial}.`);
    shows('answers', `Answer ${serial}.`);
    await session.hook('end');
    const learned = { query: `depot${serial}x`, source: 'brain', depth: 2 };
    await acknowledged.ifShown('learned rules', 'recall', learned, `${serial} crates`);
  }

  /** An import that a kill cuts short leaves its transcript to the next, which must add no turn twice. */
  private async importSession(serial: number) {
    const folder = writeTranscript(this.served, this.root, serial);
    const waiting = readdirSync(folder);
    await this.served.call('import_sessions', { path: folder });
    for (const name of waiting) {
      const session_id = basename(name, '.jsonl');
      this.acknowledged.shows('imports', 'get_session', { session_id }, '"turn_count":3');
      rmSync(join(folder, name));
    }
  }

  private async undo(serial: number) {
    const [session_id, path] = [`undone-${serial}`, `drafts/d${serial}.py`];
    const session = this.served.session(this.root, session_id);
    await session.say('Write a draft.');
    await session.edit(path, `def draft${serial}():\n    pass\n`);
    const { undo_id } = await this.served.call('undo_session', { session_id, apply: true });
    this.acknowledged.add('undos', async (read) => {
      expect(existsSync(join(this.root, path))).toBe(false);
      expect(await read('get_session', { session_id })).toContain(undo_id);
    });
  }

  private async forgetSession(serial: number) {
    const session_id = `forgotten-${serial}`;
    await this.served.session(this.root, session_id).say(`Keep secret${serial}x to yourself.`);
    await this.served.call('forget_session', { session_id });
    this.acknowledged.shows('erasures', 'get_session', { session_id }, '"not_found"');
  }

  /** A worktree takes the place of another. What was written from that one must outlive it. */
  private async inWorktree(serial: number) {
    const path = this.worktreeAt(serial % WORKTREES);
    if (existsSync(path)) git(this.root, 'worktree', 'remove', '--force', path);
    git(this.root, 'worktree', 'add', '--quiet', '-b', `work-${serial}`, path);
    await this.remember(serial, { repo_id: path });
    await this.converse(serial, path);
    this.acknowledged.shows(
      'worktrees',
      'get_session',
      { session_id: `live-${serial}` },
      `"work-${serial}"`,
    );
  }

  private worktreeAt(index: number): string {
    return `${this.root}-${index}`;
  }

  private async reindex() {
    const clear_existing = this.dice.chance(0.5);
    const input = { path: this.root, incremental: false, clear_existing, wait: true };
    await this.served.call('index_directory', input);
  }

  /** Two notes that differ only in spelling give it something to merge. One must remain. */
  private async consolidate(serial: number) {
    const query = `zone${serial}x`;
    for (const text of [`The cache of ${query} is cold.`, `The cache of ${query} is cold now.`]) {
      await this.served.call('remember', { text, type: 'decision' });
    }
    this.acknowledged.shows('merged pairs', 'recall', { query }, `cache of ${query}`);
    await this.served.call('consolidate');
  }
}
