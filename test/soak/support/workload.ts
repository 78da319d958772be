import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { writeFiles } from '../../support/scratch';
import type { Dice } from './plan';
import type { Served } from './served';

interface Acknowledged {
  kind: string;
  /** Fails unless the write is still there. */
  check(): Promise<unknown>;
}

/** Writes of every kind, and a record of each that the engine acknowledged. */
export class Workload {
  private readonly acknowledged: Acknowledged[] = [];
  private checked = 0;
  private serial = 0;

  constructor(
    private readonly served: Served,
    private readonly root: string,
    private readonly dice: Dice,
  ) {}

  /** Each is one step, to be repeated until the engine has gone. */
  activities() {
    const steps = [this.save, this.remember, this.append, this.coordinate, this.learn];
    const heavy = this.dice.pick([this.reindex, this.consolidate, this.consolidate]);
    return [...steps, heavy].map((step) => async () => {
      await step.call(this, ++this.serial);
      await sleep(this.dice.below(60));
    });
  }

  async checkLatest() {
    for (const { check } of this.acknowledged.slice(this.checked)) await check();
    this.checked = this.acknowledged.length;
  }

  checkAll() {
    this.checked = 0;
    return this.checkLatest();
  }

  summary() {
    const kinds = this.acknowledged.map(({ kind }) => kind);
    const count = (kind) => kinds.filter((each) => each === kind).length;
    return [...new Set(kinds)].map((kind) => `${count(kind)} ${kind}`).join(', ');
  }

  private expectLater(kind: string, name: string, input: object, wanted: string) {
    const check = async () =>
      expect(JSON.stringify(await this.served.call(name, input)), kind).toContain(wanted);
    this.acknowledged.push({ kind, check });
  }

  /** Files that others import come and go, and one function gains a version each time. */
  private async save(serial: number) {
    const { dice, root } = this;
    const [index, other] = [dice.below(300), dice.below(300)];
    const source = `import m${other}\n\ndef step${index}():\n    m${other}.step${other}()\n`;
    if (dice.chance(0.2)) rmSync(join(root, `steps/m${index}.py`), { force: true });
    else writeFiles(root, { [`steps/m${index}.py`]: source });

    const symbol = `tried${serial % 50}`;
    writeFiles(root, { [`${symbol}.py`]: `def ${symbol}():\n    return 'version ${serial}.'\n` });
    const input = { symbol, compress: false, limit: 200 };
    // A save counts as acknowledged once history shows it, which it does not during a large index.
    const { body } = await this.served.ask('get_episode_replay', input);
    const wanted = `version ${serial}.`;
    if (JSON.stringify(body).includes(wanted)) {
      this.expectLater('saves', 'get_episode_replay', input, wanted);
    }
  }

  private async remember(serial: number) {
    const text = `Queue ${serial} drains at ${serial * 7} messages a minute.`;
    const { id } = await this.served.call('remember', { text, type: 'decision' });
    this.expectLater('memories', 'read_memory', { id, depth: 2 }, text);
  }

  private async append(serial: number) {
    const text = `Diary ${Math.floor(serial / 100)} of the night shift.`;
    const { id } = await this.served.call('remember', { text, type: 'decision', scope: 'global' });
    const append = `Entry ${serial} is written.`;
    await this.served.call('update_memory', { id, append });
    this.expectLater('appends', 'read_memory', { id, depth: 2 }, append);
  }

  private async coordinate(serial: number) {
    const agent_id = `agent${serial % 5}`;
    const task_id = `task${serial}`;
    await this.served.call('fleet_add_task', { title: `Task ${serial}`, task_id });
    this.expectLater('tasks', 'fleet_export', {}, `"${task_id}"`);
    const resource = `lock${serial}.ts`;
    await this.served.call('fleet_lock', { agent_id, resource });
    const check = async () => {
      const { body } = await this.served.ask('fleet_lock', { agent_id: 'rival', resource });
      expect(JSON.stringify(body)).toContain(agent_id);
    };
    this.acknowledged.push({ kind: 'locks', check });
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
    this.expectLater('experiences', 'get_experience', { id }, description);
    const title = `Plan ${serial}`;
    const plan = { title, size: 'medium', steps: [{ description }] };
    const { plan_id } = await this.served.call('propose_plan', plan);
    this.expectLater('plans', 'get_plan', { plan_id }, title);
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
    this.expectLater('merged pairs', 'recall', { query }, `cache of ${query}`);
    await this.served.call('consolidate');
  }
}
