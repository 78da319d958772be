import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageRoot } from '../../../native/package-root';
import { hashOf } from '../../../main/code';
import { cached, filesIn, run, type Corpus } from '../downloads';

/** Gives its output, in which each error starts a line with `file:line:`. */
type Compiler = (root: string, corpus: Corpus) => string;

export const COMPILERS: Record<string, Compiler> = {
  '.ts'(root) {
    const tsc = join(packageRoot, 'node_modules/typescript/bin/tsc');
    const options = '--noEmit --strict --target es2022 --module preserve --skipLibCheck'.split(' ');
    const output = outputOf(root, process.execPath, tsc, ...options, ...filesIn(root, '.ts'));
    return output.replace(/^(\S+)\((\d+),\d+\): error/gm, '$1:$2:');
  },
  '.py'(root) {
    const folder = cached('pyright-1.1.405', (draft) =>
      run(draft, 'npm', 'install', '--ignore-scripts', '--prefix', draft, 'pyright@1.1.405'),
    );
    const pyright = join(folder, 'node_modules/pyright/index.js');
    const output = outputOf(root, process.execPath, pyright, '.').replaceAll(`${root}/`, '');
    return output.replace(/^ {2}(\S+:\d+:)\d+ - error:/gm, '$1');
  },
  '.go'(root, corpus) {
    const tools = cached(`go-checker-${corpus.name.replace(' ', '-')}`, (draft) => {
      run(draft, 'go', 'build', '-o', 'check', join(packageRoot, 'test/bench/breaks/go/main.go'));
      const list = (...args: string[]) =>
        spawnSync('go', ['list', ...args], {
          cwd: corpus.folder(),
          encoding: 'utf8',
        }).stdout.trim();
      const libraries = list('-deps', '-f', '{{if .DepOnly}}{{.ImportPath}}{{end}}', './...');
      const exports = list(
        '-export',
        '-f',
        '{{.ImportPath}}={{.Export}}',
        ...libraries.split(/\s+/),
      );
      writeFileSync(join(draft, 'arguments'), `${list('-m')}\n${exports}`);
    });
    const args = readFileSync(join(tools, 'arguments'), 'utf8').split('\n');
    return outputOf(root, join(tools, 'check'), ...args);
  },
  '.java'(root, corpus) {
    const classes = mkdtempSync(join(tmpdir(), 'cairn-bench-'));
    const options = [
      ...['-J-XX:TieredStopAtLevel=1', '-J-XX:+UseSerialGC', '-Xmaxerrs', '100000', '-proc:none'],
      ...['-XDshould-stop.ifError=FLOW', '-d', classes, '-cp', join(corpus.folder(), '*')],
    ];
    const output = outputOf(root, 'javac', ...options, ...filesIn(root, '.java'));
    rmSync(classes, { recursive: true });
    return output.replace(/^(\S+:\d+): warning/gm, ' ');
  },
};

/** The compiler's first message for each `file:line`. It is asked once about each state of the files. */
export function errorsIn(root: string, corpus: Corpus): Map<string, string> {
  const { extension } = corpus;
  const sources = filesIn(root, extension).map((path) =>
    hashOf(path, readFileSync(join(root, path))),
  );
  const folder = cached(`errors-${hashOf(extension, sources.join())}`, (draft) =>
    writeFileSync(join(draft, 'output'), COMPILERS[extension](root, corpus)),
  );
  const errors = readFileSync(join(folder, 'output'), 'utf8').matchAll(/^([^\s:]+:\d+):(.*)/gm);
  return new Map([...errors].reverse().map(([, place, message]) => [place, message]));
}

function outputOf(cwd: string, command: string, ...args: string[]) {
  const { stdout, stderr, error } = spawnSync(command, args, {
    cwd,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (error) throw error;
  return stdout + stderr;
}
