import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { packageRoot } from '../../../native/package-root';
import { cached, filesIn, run } from '../downloads';

/** Gives each error as `file:line`. */
export type Compiler = (root: string) => string[];

export const COMPILERS: Record<string, Compiler> = {
  '.ts'(root) {
    const compilerOptions = {
      noEmit: true,
      strict: true,
      target: 'es2022',
      module: 'preserve',
      types: [],
      skipLibCheck: true,
    };
    writeFileSync(join(root, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
    const output = outputOf(
      root,
      process.execPath,
      join(packageRoot, 'node_modules/typescript/bin/tsc'),
    );
    return placesIn(output, /^(\S+)\((\d+),\d+\): error/gm);
  },
  '.py'(root) {
    const folder = cached('pyright-1.1.405', (draft) =>
      run(draft, 'npm', 'install', '--ignore-scripts', '--prefix', draft, 'pyright@1.1.405'),
    );
    const output = outputOf(
      root,
      process.execPath,
      join(folder, 'node_modules/pyright/index.js'),
      '.',
    );
    return placesIn(output, /^ {2}(\S+):(\d+):\d+ - error/gm).map((place) => relative(root, place));
  },
  '.go'(root) {
    return placesIn(
      outputOf(root, 'go', 'build', '-gcflags=-e', './...'),
      /^(?:\.\/)?(\S+\.go):(\d+):/gm,
    );
  },
  '.java'(root) {
    const classes = mkdtempSync(join(tmpdir(), 'cairn-bench-'));
    const options = [
      '-J-XX:TieredStopAtLevel=1',
      '-Xmaxerrs',
      '10000',
      '-XDshould-stop.ifError=FLOW',
      '-proc:none',
      '-d',
      classes,
    ];
    const output = outputOf(root, 'javac', ...options, ...filesIn(root, '.java'));
    rmSync(classes, { recursive: true });
    return placesIn(output, /^(\S+\.java):(\d+): error/gm);
  },
};

function outputOf(cwd: string, command: string, ...args: string[]) {
  const { stdout, stderr, error } = spawnSync(command, args, {
    cwd,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (error) throw error;
  return stdout + stderr;
}

function placesIn(output: string, pattern: RegExp) {
  return [...output.matchAll(pattern)].map(([, path, line]) => `${path}:${line}`);
}
