import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { renameSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { GrammarName } from '../../native/grammars';
import { packageRoot } from '../../native/package-root';
import { announce } from './report';

export interface Corpus {
  name: string;
  grammar: GrammarName;
  extension: string;
  /** Fetches it on first use. Copy the folder before changing anything in it. */
  folder(): string;
}

const CACHE = join(packageRoot, '.cache', 'bench');

export const django: Corpus = {
  name: 'Django 3.2',
  grammar: 'python',
  extension: '.py',
  folder: () =>
    cached('django-3.2', (folder, scratch) => {
      const packages = djangoFromDebian(scratch) ?? fromPyPI(scratch, 'Django==3.2.25');
      for (const path of filesIn(join(packages, 'django'), '.py')) {
        cpSync(join(packages, 'django', path), join(folder, 'django', path));
      }
    }),
};

/** With its tests, templates, translations and docs. */
export const djangoCheckout: Corpus = {
  name: 'Django 5.2, whole',
  grammar: 'python',
  extension: '.py',
  folder: () =>
    cached('django-5.2.7', (folder, scratch) => {
      const options = ['--no-deps', '--no-binary', 'Django'];
      run(scratch, 'python3', '-m', 'pip', 'download', ...options, 'Django==5.2.7');
      run(scratch, 'tar', '-xzf', 'django-5.2.7.tar.gz', '--strip-components=1', '-C', folder);
    }),
};

export const effect: Corpus = {
  name: 'effect 3',
  grammar: 'typescript',
  extension: '.ts',
  folder: () =>
    cached('effect-3.22.6', (folder, scratch) => {
      run(scratch, 'npm', 'pack', 'effect@3.22.6');
      run(scratch, 'tar', '-xzf', 'effect-3.22.6.tgz');
      for (const name of ['src', 'package.json']) {
        renameSync(join(scratch, 'package', name), join(folder, name));
      }
    }),
};

/** Ten times Django's size: one large application, and two libraries. */
export const largePython: Corpus = {
  name: 'Home Assistant, SQLAlchemy and Matplotlib',
  grammar: 'python',
  extension: '.py',
  folder: () =>
    cached('large-python', (folder, scratch) => {
      const wheels = ['homeassistant==2024.12.5', 'SQLAlchemy==2.0.36', 'matplotlib==3.9.3'];
      const packages = fromPyPI(scratch, '--ignore-requires-python', ...wheels);
      for (const path of filesIn(packages, '.py')) cpSync(join(packages, path), join(folder, path));
    }),
};

export const javaBase: Corpus = {
  name: "The JDK's java.base",
  grammar: 'java',
  extension: '.java',
  folder: () =>
    cached('java-base', (folder, scratch) => {
      const files = fromDebian(scratch, 'openjdk-17-source');
      run(scratch, 'unzip', '-q', join(files, 'usr/lib/jvm/openjdk-17/lib/src.zip'), 'java.base/*');
      renameSync(join(scratch, 'java.base'), join(folder, 'java.base'));
    }),
};

export const linuxPart: Corpus = {
  name: 'Part of Linux 6.1',
  grammar: 'c',
  extension: '',
  folder: () =>
    cached('linux-6.1', (folder, scratch) => {
      const archive = join(
        fromDebian(scratch, 'linux-source-6.1'),
        'usr/src/linux-source-6.1.tar.xz',
      );
      const parts = ['include/linux', 'kernel', 'mm', 'fs'].map(
        (part) => `linux-source-6.1/${part}`,
      );
      run(folder, 'tar', '-xJf', archive, '--strip-components=1', ...parts);
    }),
};

/** The path of codegraph's command, which is installed apart from Cairn's own packages. */
export function codegraphCommand() {
  const installed = cached('codegraph-1.6.1', (folder) => {
    const spec = '@colbymchenry/codegraph@1.6.1';
    run(folder, 'npm', 'install', '--ignore-scripts', '--prefix', folder, spec);
  });
  const build = `@colbymchenry/codegraph-${process.platform}-${process.arch}`;
  return join(installed, 'node_modules', build, 'bin', 'codegraph');
}

export function sourcesOf(corpus: Corpus) {
  const folder = corpus.folder();
  return filesIn(folder, corpus.extension).map((path) => readFileSync(join(folder, path), 'utf8'));
}

export function sizeOf(corpus: Corpus) {
  const sources = sourcesOf(corpus);
  const bytes = sources.reduce((sum, source) => sum + Buffer.byteLength(source), 0);
  return { bytes, text: `${sources.length} files, ${(bytes / 1e6).toFixed(1)} MB` };
}

/** Relative paths, in order. */
export function filesIn(folder: string, extension = '') {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith(extension))
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .sort();
}

/** Undefined where there is no apt, or its Django is another version. */
function djangoFromDebian(scratch: string) {
  try {
    const packages = join(fromDebian(scratch, 'python3-django'), 'usr/lib/python3/dist-packages');
    return readdirSync(packages).some((name) => name.startsWith('Django-3.2.'))
      ? packages
      : undefined;
  } catch {
    return undefined;
  }
}

function fromDebian(scratch: string, name: string) {
  run(scratch, 'apt-get', 'download', name);
  const archive = readdirSync(scratch).find((file) => file.endsWith('.deb'));
  run(scratch, 'dpkg-deb', '--extract', archive, 'debian');
  return join(scratch, 'debian');
}

function fromPyPI(scratch: string, ...wanted: string[]) {
  const options = ['--no-deps', '--no-compile', '--only-binary=:all:', '--target', 'wheel'];
  run(scratch, 'python3', '-m', 'pip', 'install', ...options, ...wanted);
  return join(scratch, 'wheel');
}

/** The folder gets its name only when it is whole, so a broken download is never reused. */
export function cached(name: string, fill: (folder: string, scratch: string) => void) {
  const folder = join(CACHE, name);
  if (existsSync(folder)) return folder;
  announce(`Fetching ${name}`);
  mkdirSync(CACHE, { recursive: true });
  const scratch = mkdtempSync(`${folder}-`);
  try {
    const draft = join(scratch, name);
    mkdirSync(draft);
    fill(draft, scratch);
    renameSync(draft, folder);
    return folder;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

export function run(cwd: string, command: string, ...args: string[]) {
  execFileSync(command, args, { cwd, stdio: ['ignore', 'ignore', 'pipe'] });
}
