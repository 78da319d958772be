import { execFile } from 'node:child_process';
import { chmodSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { scratchFolder } from '../../support/scratch';

const LANGUAGES = {
  'cart.py': {
    function: (name, lines) =>
      `def ${name}(items):\n${lines.map((line) => `    ${line}\n`).join('')}`,
    assign: (name, value) => `${name} = ${value}`,
    print: ['print("sum",', '      sum)'],
    comment: '# ',
  },
  'cart.ts': {
    function: (name, lines) =>
      `export function ${name}(items) {\n${lines.map((line) => `  ${line}\n`).join('')}}\n`,
    assign: (name, value) => `const ${name} = ${value};`,
    print: ["console.log('sum',", '  sum);'],
    comment: '// ',
  },
};

/** How editors save. */
const SAVES = {
  'in place': (path, text) => writeFileSync(path, text),
  'by renaming': (path, text) => {
    writeFileSync(`${path}.tmp`, text);
    renameSync(`${path}.tmp`, path);
  },
  'by deleting first': (path, text) => {
    rmSync(path, { force: true });
    writeFileSync(path, text);
  },
};

/** A clone in which somebody works, as the seed has it: its language, its editor, and their pace. */
export class Desk {
  readonly folder = scratchFolder();
  readonly root = join(this.folder, 'project');
  readonly file: string;
  readonly editor: string;
  /** Resolves when history has all that happened so far. */
  recorded = async () => {};

  constructor(
    private seed: number,
    private readonly refFormat: string,
  ) {
    this.file = this.pick(Object.keys(LANGUAGES));
    this.editor = this.pick(Object.keys(SAVES));
  }

  /** `rate` and `fee` are far enough apart in `total` for git to merge them. `size` is in `count`. */
  text({ rate = 1, fee = 1, size = 1, prints = false, checks = true } = {}) {
    const { function: define, assign, print, comment } = LANGUAGES[this.file];
    const total = [
      assign('rate', rate),
      assign('sum', 'add(items)'),
      ...(prints ? print : []),
      `${checks ? '' : comment}check(sum)`,
      assign('net', 'sum * rate'),
      assign('fee', fee),
      'return net + fee',
    ];
    const count = [assign('size', size), 'return measure(items, size)'];
    return `${define('total', total)}\n\n${define('count', count)}`;
  }

  async prepare() {
    mkdirSync(this.root);
    const format = this.refFormat === 'files' ? '' : `--ref-format=${this.refFormat}`;
    writeFileSync(join(this.root, this.file), this.text());
    await this.shell(`git init -q -b main ${format}; git add .; git commit -qm Start
      git clone -q . ../origin; git remote add origin ../origin; git fetch -q; git branch -qu origin/main`);
  }

  /** A colleague commits. */
  async upstream(version) {
    writeFileSync(join(this.folder, 'origin', this.file), this.text(version));
    await this.shell('git -C ../origin commit -qam Upstream');
  }

  async save(version) {
    SAVES[this.editor](join(this.root, this.file), this.text(version));
    await this.pause();
  }

  async commit(version) {
    await this.save(version);
    await this.run('git commit -qam Change');
  }

  /** Each command must succeed. `$F` is the file. */
  async run(...commands: string[]) {
    for (const command of commands) {
      await this.shell(command);
      await this.pause();
    }
  }

  /** Gives the path of a copy of a version, outside the clone. */
  copyOf(version) {
    const path = join(this.folder, `version-${Object.entries(version).flat().join('-')}`);
    writeFileSync(path, this.text(version));
    return path;
  }

  hook(name: string, script: string) {
    const path = join(this.root, '.git/hooks', name);
    writeFileSync(path, `#!/bin/sh\n${script}\n`);
    chmodSync(path, 0o755);
  }

  async installPreCommit(script: string) {
    const hook = { id: 'check', name: 'check', language: 'system', always_run: true };
    const hooks = [{ ...hook, entry: `sh -c '${script}'` }];
    const config = join(this.folder, 'pre-commit.yaml');
    writeFileSync(config, JSON.stringify({ repos: [{ repo: 'local', hooks }] }));
    await this.shell(`pre-commit install --config ${config}`);
  }

  holds(version) {
    return readFileSync(join(this.root, this.file), 'utf8') === this.text(version);
  }

  private async shell(command: string) {
    const env = {
      ...process.env,
      F: this.file,
      GIT_CONFIG_GLOBAL: '/dev/null',
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_AUTHOR_NAME: 'Test',
      GIT_AUTHOR_EMAIL: 'test@example.invalid',
      GIT_COMMITTER_NAME: 'Test',
      GIT_COMMITTER_EMAIL: 'test@example.invalid',
      GIT_EDITOR: 'true',
      PRE_COMMIT_HOME: join(this.folder, 'cache'),
    };
    await promisify(execFile)('sh', ['-ec', command], { cwd: this.root, env });
  }

  /** The next step comes at once, while the watcher is at work, or after it. */
  private async pause() {
    const ms = this.pick([0, 30, 150, undefined, undefined]);
    await (ms === undefined ? this.recorded() : sleep(ms));
  }

  private pick(choices) {
    this.seed = (this.seed * 48_271) % 2_147_483_647;
    return choices[(this.seed >> 8) % choices.length];
  }
}
