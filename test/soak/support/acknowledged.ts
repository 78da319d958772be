import { expect } from 'vitest';
import { groupBy } from '../../../main/platform/collections';
import type { Served } from './served';

/** Gives an operation's answer, or its refusal, as JSON. */
type Read = (name: string, input: object) => Promise<string>;

interface Write {
  kind: string;
  /** Fails unless the write still holds. */
  check(read: Read): Promise<unknown>;
}

/** The writes that an engine has acknowledged, and how to find each again. */
export class Acknowledged {
  private readonly writes: Write[] = [];
  private checked = 0;

  constructor(private readonly served: Served) {}

  add(kind: string, check: Write['check']): void {
    this.writes.push({ kind, check });
  }

  /** From now on, the answer to this call must hold `wanted`. */
  shows(kind: string, name: string, input: object, wanted: string): void {
    this.add(kind, async (read) => expect(await read(name, input), kind).toContain(wanted));
  }

  /** For what the engine writes by itself, which counts as acknowledged once an answer has shown it. */
  async ifShown(kind: string, name: string, input: object, wanted: string): Promise<boolean> {
    const isShown = (await this.read(name, input)).includes(wanted);
    if (isShown) this.shows(kind, name, input, wanted);
    return isShown;
  }

  async checkLatest(): Promise<void> {
    const answers = new Map<string, string>();
    const readOnce: Read = async (name, input) => {
      const key = name + JSON.stringify(input);
      if (!answers.has(key)) answers.set(key, await this.read(name, input));
      return answers.get(key);
    };
    for (const { check } of this.writes.slice(this.checked)) await check(readOnce);
    this.checked = this.writes.length;
  }

  checkAll(): Promise<void> {
    this.checked = 0;
    return this.checkLatest();
  }

  summary(): string {
    const kinds = [...groupBy(this.writes, ({ kind }) => kind)];
    const counts = kinds.map(([kind, { length }]) => `${length} ${kind}`);
    return `${this.writes.length} writes: ${counts.join(', ')}`;
  }

  private async read(name: string, input: object): Promise<string> {
    return JSON.stringify((await this.served.ask(name, input)).body);
  }
}
