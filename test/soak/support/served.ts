import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { locateHome } from '../../../main/platform/home';
import { builtPath } from '../../../main/platform/installation';
import { packageRoot } from '../../../native/package-root';
import { sessionIn } from '../../sessions/hooked-session';
import { MODELS, realModel } from '../../support/model';
import { scratchFolder } from '../../support/scratch';

const CALL_TIMEOUT_MS = 90_000;

interface Launch {
  /** A command that runs the engine's, such as `unshare`. It must end by becoming the engine. */
  wrapper?: string[];
  nodeFlags?: string[];
  /** Whether it is to take itself for the packaged app. */
  isPackaged?: boolean;
}

/** `cairn serve` in a process of its own, with a scratch home. It can start again. */
export class Served {
  readonly folder = scratchFolder();
  readonly home = locateHome({ CAIRN_HOME: join(this.folder, 'cairn') });
  readonly env: NodeJS.ProcessEnv = {
    PATH: process.env.PATH,
    HOME: join(this.folder, 'users/me'),
    CAIRN_HOME: this.home.root,
    CAIRN_EMBEDDING_MODEL: 'off',
  };
  process: ChildProcess;
  stderr = '';
  url: string;
  token: string;
  private ended: Promise<unknown>;

  constructor(settings = {}) {
    mkdirSync(this.env.HOME, { recursive: true });
    mkdirSync(this.home.root);
    writeFileSync(this.home.settings, JSON.stringify({ port: 0, ...settings }));
    onTestFinished(() => this.kill());
  }

  /** Call before it starts. Without this it has no embedding model. */
  async withModel() {
    await realModel();
    Object.assign(this.env, { CAIRN_EMBEDDING_MODEL: '', CAIRN_MODELS: MODELS });
    return this;
  }

  /** Resolves when it listens. Rejects with what it printed, if it ends first. */
  start({ wrapper = [], nodeFlags = [], isPackaged = false }: Launch = {}) {
    const program = isPackaged ? packagedProgram() : [builtPath('cli.js')];
    const engine = [process.execPath, ...nodeFlags, ...program, 'serve'];
    const [command, ...args] = [...wrapper, ...engine];
    // As the leader of a session, it marks all that it starts.
    const child = spawn(command, args, { cwd: this.env.HOME, env: this.env, detached: true });
    this.process = child;
    this.ended = once(child, 'exit');
    this.stderr = '';
    child.stderr.on('data', (chunk) => (this.stderr += chunk));
    return new Promise<this>((resolve, reject) => {
      child.stdout.on('data', (chunk) => {
        const signIn = /(http:\S+)\/#token=(\S+)/.exec(chunk);
        if (!signIn) return;
        [, this.url, this.token] = signIn;
        resolve(this);
      });
      child.on('close', () => reject(new Error(`The engine ended: ${this.stderr}`)));
    });
  }

  async kill(signal: NodeJS.Signals = 'SIGKILL') {
    this.process?.kill(signal);
    await this.ended;
  }

  stop() {
    return this.kill('SIGTERM');
  }

  async post(route: string, input: unknown, headers = {}) {
    const unanswered = (error: unknown): never => {
      throw new NoAnswer(`${route} got no answer (${error}). The engine printed: ${this.stderr}`);
    };
    const response = await fetch(this.url + route, {
      method: 'POST',
      headers: { authorization: `Bearer ${this.token}`, ...headers },
      body: JSON.stringify(input),
      signal: AbortSignal.timeout(CALL_TIMEOUT_MS),
    }).catch(unanswered);
    const text = await response.text().catch(unanswered);
    const isJson = response.headers.get('content-type')?.includes('json');
    return { status: response.status, body: isJson ? JSON.parse(text) : text };
  }

  /** An operation's status and body, whatever they are. */
  ask(name: string, input = {}, headers = {}) {
    return this.post(`/v1/${name}`, input, headers);
  }

  /** The result of an operation that must succeed. */
  async call(name: string, input = {}, headers = {}) {
    const { status, body } = await this.ask(name, input, headers);
    if (status !== 200) throw new Error(`${name} gave ${status}: ${JSON.stringify(body)}`);
    return body;
  }

  /** An agent's session in `root`. `common` goes into the payload of each of its hooks. */
  session(root: string, id: string, common = {}) {
    const call = async (name: string, input: object) => ({
      result: await this.call(name, input, { 'x-cairn-cwd': encodeURIComponent(root) }),
    });
    return sessionIn({ registry: { call }, root }, id, common);
  }

  loggedErrors(): string[] {
    return [`${this.home.log}.1`, this.home.log]
      .filter((path) => existsSync(path))
      .flatMap((path) => readFileSync(path, 'utf8').split('\n'))
      .filter((line) => line.includes('"level":"error"'));
  }
}

/** Cairn knows the packaged app by the name of the folder that it runs from. */
function packagedProgram(): string[] {
  const link = join(scratchFolder(), 'app.asar');
  symlinkSync(packageRoot, link);
  return ['--preserve-symlinks', '--preserve-symlinks-main', join(link, 'dist/cli.js')];
}

/** The engine has gone, or hangs. */
export class NoAnswer extends Error {}
