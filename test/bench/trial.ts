import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { locateHome } from '../../main/platform/home';
import { Lifetime } from '../../main/platform/lifetime';
import { ensureEngine } from '../../main/server/client/connect';
import { cairnByDefault, type Contender, type Question, type Sandbox } from './contenders';
import { filesIn, type Corpus } from './downloads';

const POLL_MS = 100;

export type Ask = (question: Question, subject: string) => Promise<{ text: string; ok: boolean }>;

/** Gives `measure` one tool with a fresh copy of a corpus, and leaves nothing behind. */
export async function withTrial<Result>(
  contender: Contender,
  corpus: Corpus,
  measure: (trial: Trial) => Promise<Result>,
) {
  const lifetime = new Lifetime();
  // Cairn's engine is made to outlive its command, so Ctrl-C alone would not end it.
  const interrupt = () => lifetime.close().finally(() => process.exit(130));
  process.once('SIGINT', interrupt);
  try {
    const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'cairn-bench-')));
    lifetime.defer(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
    const sandbox = { root: join(scratch, 'project'), home: join(scratch, 'home') };
    cpSync(corpus.folder(), sandbox.root, { recursive: true });
    mkdirSync(sandbox.home);
    contender.prepare?.(sandbox);

    const trial = new Trial(contender, sandbox);
    lifetime.defer(() => trial.stop());
    return await measure(trial);
  } finally {
    await lifetime.close();
    process.off('SIGINT', interrupt);
  }
}

export class Trial {
  private readonly clients: Client[] = [];
  private readonly command: string[];
  private readonly options: { cwd: string; env: Record<string, string> };

  constructor(
    private readonly contender: Contender,
    readonly sandbox: Sandbox,
  ) {
    this.command = contender.command();
    const { PATH = '', CAIRN_KERNEL = '' } = process.env;
    const env = { PATH, CAIRN_KERNEL, HOME: sandbox.home, ...contender.env(sandbox) };
    this.options = { cwd: sandbox.root, env };
  }

  get env() {
    return this.options.env;
  }

  /** Resolves when the graph can answer. */
  index() {
    return this.run(this.contender.index(this.sandbox));
  }

  /** Resolves when search by meaning covers the code too. Unless `isIdle` is false, history is read too. */
  async indexWhole({ isIdle = true } = {}) {
    await this.index();
    if (this.contender !== cairnByDefault) return;
    const engine = await ensureEngine(locateHome(this.options.env));
    for (;;) {
      const { repositories, model, state } = await engine.invoke('get_status', {});
      if (repositories[0].embedding_coverage === 1 && (!isIdle || state === 'idle')) return;
      if (model.state === 'failed') throw new Error(model.message);
      await sleep(POLL_MS);
    }
  }

  /** Ends all of the tool's processes. */
  async stop() {
    await Promise.all(this.clients.splice(0).map((client) => client.close()));
    if (this.contender.stop) await this.run(this.contender.stop);
  }

  async openClient() {
    const [command, ...leading] = this.command;
    const args = [...leading, ...this.contender.serve(this.sandbox)];
    const client = new Client({ name: 'bench', version: '1' });
    this.clients.push(client);
    const server = { command, args, ...this.options, stderr: 'ignore' } as const;
    await client.connect(new StdioClientTransport(server));
    return client;
  }

  async connect(): Promise<Ask> {
    const client = await this.openClient();
    return async (question, subject) => {
      const [name, input] = this.contender.tools[question](subject);
      const { content, isError } = await client.callTool({ name, arguments: input });
      return { text: content.map(({ text }) => text).join('\n'), ok: !isError };
    };
  }

  bytesOnDisk() {
    const folder = this.contender.dataFolder(this.sandbox);
    return filesIn(folder).reduce((sum, path) => sum + statSync(join(folder, path)).size, 0);
  }

  /** One of Cairn's operations. */
  call(operation: string, input: object) {
    return this.run(['call', operation, JSON.stringify(input)]);
  }

  /** Gives what the command prints. */
  async run(args: string[], input = '') {
    const [command, ...leading] = this.command;
    const running = promisify(execFile)(command, [...leading, ...args], this.options);
    running.child.stdin.end(input);
    return (await running).stdout;
  }
}
