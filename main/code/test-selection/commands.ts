import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { groupBy } from '../../platform/collections';
import { statInPlace } from '../../platform/paths';
import { shellWord } from '../../platform/shell-word';
import { readSourceText } from '../files/source-file';
import { folderOf, foldersAbove, joinPath } from '../languages/paths';

/** How one test file is run. Files with the same folder and program share a command. */
interface Run {
  folder: string;
  program: string;
  /** What to pass for these files, whose paths are relative to the folder. By default, the paths. */
  select?: (paths: string[]) => string[];
}

const MAX_BYTES = 2 * 1024 * 1024;
const PYTHON_SETTINGS = ['pytest.ini', 'pyproject.toml', 'setup.cfg', 'tox.ini', 'setup.py'];

const RUNNERS: [files: RegExp, runOf: (test: Surroundings) => Run | undefined][] = [
  [/\.py$/, pythonRun],
  [/\.[cm]?[jt]sx?$/, javascriptRun],
  [/\.go$/, (test) => runIn(test.folderWith('go.mod'), 'go test', each(goPackage))],
  [/\.rs$/, rustRun],
  [/\.(java|kt)$/, jvmRun],
  [/_spec\.rb$/, (test) => runIn(test.folderWith('Gemfile'), 'bundle exec rspec')],
  [/\.rb$/, rubyRun],
  [/\.php$/, phpRun],
  [/\.cs$/, (test) => runIn(test.folderWithEnding('.csproj'), 'dotnet test', classFilter)],
  [/\.swift$/, (test) => runIn(test.folderWith('Package.swift'), 'swift test', classFilter)],
];

/** By what a test imports, and then by what its package depends on. */
const JAVASCRIPT_RUNNERS: [module: string, dependency: string, program: string][] = [
  ['@playwright/test', '', 'npx playwright test'],
  ['node:test', '', 'node --test'],
  ['bun:test', '', 'bun test'],
  ['vitest', 'vitest', 'npx vitest run'],
  ['', 'react-scripts', 'npx react-scripts test --watchAll=false --runTestsByPath'],
  ['@jest/globals', 'jest', 'npx jest --runTestsByPath'],
  ['mocha', 'mocha', 'npx mocha'],
  ['ava', 'ava', 'npx ava'],
];

/** One line for `sh`, from the checkout's root. Undefined unless the runner of every file is known. */
export function commandFor(root: string, paths: readonly string[]): string | undefined {
  const runs: (Run & { path: string })[] = [];
  for (const path of paths) {
    const run = RUNNERS.find(([files]) => files.test(path))?.[1](new Surroundings(root, path));
    if (!run) return undefined;
    runs.push({ ...run, path: run.folder ? path.slice(run.folder.length + 1) : path });
  }
  const groups = groupBy(runs, ({ folder, program }) => `${folder}\n${program}`);
  const commands = Array.from(groups.values(), (group) => {
    const { folder, program, select = each(notAnOption) } = group[0] as Run;
    const line = [program, ...select(group.map(({ path }) => path)).map(shellWord)].join(' ');
    return folder ? `(cd ${shellWord(notAnOption(folder))} && ${line})` : line;
  });
  return commands.join(' && ') || undefined;
}

/** The files around one test. */
class Surroundings {
  constructor(
    private readonly root: string,
    readonly path: string,
  ) {}

  /** The nearest folder above it that has any of these. */
  folderWith(...names: string[]): string | undefined {
    return foldersAbove(this.path).find((folder) => names.some((name) => this.has(folder, name)));
  }

  folderWithEnding(ending: string): string | undefined {
    return foldersAbove(this.path).find(
      (folder) =>
        this.has(folder, '') &&
        readdirSync(join(this.root, folder)).some((name) => name.endsWith(ending)),
    );
  }

  has(folder: string, name: string): boolean {
    return statInPlace(this.root, joinPath(folder, name)) !== undefined;
  }

  read(folder: string, name: string): string {
    const read = readSourceText(this.root, joinPath(folder, name), MAX_BYTES);
    return read && 'text' in read ? read.text : '';
  }
}

function pythonRun(test: Surroundings): Run {
  const folder = test.folderWith(...PYTHON_SETTINGS, 'manage.py') ?? '';
  const tool = test.folderWith('uv.lock') === undefined ? '' : 'uv run ';
  const prefix = tool || (test.folderWith('poetry.lock') === undefined ? '' : 'poetry run ');
  const source = test.read('', test.path);
  const modules = each((path) => path.replace(/\.py$/, '').replaceAll('/', '.'));

  const own = test.folderWith('runtests.py');
  if (own !== undefined && /\bdjango\.test\b/.test(test.read(own, 'runtests.py')))
    return { folder: own, program: `${prefix}python runtests.py`, select: modules };
  const hasPytest =
    test.folderWith('conftest.py', 'pytest.ini') !== undefined ||
    /^(import|from) pytest\b/m.test(source) ||
    PYTHON_SETTINGS.some((name) => /^\[(tool[.:])?pytest/m.test(test.read(folder, name)));
  const site = test.folderWith('manage.py');
  if (!hasPytest && site !== undefined && /django/i.test(test.read(site, 'manage.py')))
    return { folder: site, program: `${prefix}python manage.py test`, select: modules };
  const isUnittest = !hasPytest && /^class \w+\(.*TestCase\b/m.test(source);
  return { folder, program: `${prefix}python -m ${isUnittest ? 'unittest' : 'pytest'}` };
}

function javascriptRun(test: Surroundings): Run | undefined {
  const source = test.read('', test.path);
  const imported = JAVASCRIPT_RUNNERS.find(
    ([module]) => module && (source.includes(`'${module}'`) || source.includes(`"${module}"`)),
  );
  const folders = foldersAbove(test.path).filter((folder) => test.has(folder, 'package.json'));
  const packages = folders.map((folder) => {
    const manifest = test.read(folder, 'package.json');
    return { folder, manifest, script: /"test"\s*:\s*"((?:[^"\\]|\\.)*)"/.exec(manifest)?.[1] };
  });
  for (const { folder, manifest, script = '' } of packages) {
    const runners = (imported ? [imported] : JAVASCRIPT_RUNNERS).filter(([, name]) => name);
    const runner =
      runners.find(([, name]) => script.split(' ').includes(name)) ??
      runners.find(([, name]) => manifest.includes(`"${name}":`));
    if (!runner) continue;
    const own = script.split(/&&|;/).find((part) => part.split(' ').includes(runner[1])) ?? '';
    const options = own.match(/ --(?:require|config|import)[ =][\w@./-]+/g) ?? [];
    return { folder, program: runner[2].replace(/( --runTestsByPath)?$/, `${options.join('')}$1`) };
  }
  const scripted = packages.find(({ script }) => script && !script.includes('no test specified'));
  if (imported) return { folder: folders[0] ?? '', program: imported[2] };
  // The script may not take paths, so it runs whole.
  return scripted && { folder: scripted.folder, program: 'npm test', select: () => [] };
}

function rustRun(test: Surroundings): Run | undefined {
  const folder = test.folderWith('Cargo.toml');
  const isTarget = folder !== undefined && folderOf(test.path) === joinPath(folder, 'tests');
  if (isTarget) return runIn(folder, 'cargo test', (all) => all.flatMap(option('--test')));
  // A filter matches any part of a test's path, and the top of a crate has no name.
  const modules = each((path) =>
    path.replace(/^(src|tests\/[^/]+)\/|\.rs$/g, '').replace(/(^|\/)(lib|main|mod)$/, ''),
  );
  return runIn(folder, 'cargo test --', (all) => modules(all).map((m) => m.replaceAll('/', '::')));
}

function jvmRun(test: Surroundings): Run | undefined {
  const maven = test.folderWith('pom.xml');
  const folder = maven ?? test.folderWith('build.gradle', 'build.gradle.kts');
  if (folder === undefined) return undefined;
  const [wrapper, tool] = maven === undefined ? ['gradlew', 'gradle'] : ['mvnw', 'mvn'];
  const top = test.folderWith(wrapper);
  const up = top === undefined ? undefined : posix.relative(`/${folder}`, `/${top}`) || '.';
  const program = `${up === undefined ? tool : shellWord(`${up}/${wrapper}`)} test`;
  return runIn(folder, program, (all) =>
    maven === undefined ? all.flatMap(option('--tests')) : [`-Dtest=${all.map(stemOf).join(',')}`],
  );
}

function rubyRun(test: Surroundings): Run | undefined {
  const rails = runIn(test.folderWith('bin/rails'), 'bin/rails test');
  const program = "bundle exec ruby -Ilib -Itest -e 'ARGV.each { |file| load file }'";
  return rails ?? runIn(test.folderWith('Gemfile'), program);
}

function phpRun(test: Surroundings): Run | undefined {
  const folder = test.folderWith('composer.json');
  const manifest = folder === undefined ? '' : test.read(folder, 'composer.json');
  return runIn(folder, `vendor/bin/${manifest.includes('"pestphp/pest"') ? 'pest' : 'phpunit'}`);
}

function runIn(folder: string | undefined, program: string, select?: Run['select']) {
  return folder === undefined ? undefined : { folder, program, select };
}

function each(toArgument: (path: string) => string): (paths: string[]) => string[] {
  return (paths) => [...new Set(paths.map(toArgument))];
}

function option(name: string): (path: string) => string[] {
  return (path) => [name, stemOf(path)];
}

function classFilter(paths: string[]): string[] {
  return ['--filter', paths.map(stemOf).join('|')];
}

function goPackage(path: string): string {
  return folderOf(path) ? `./${folderOf(path)}` : '.';
}

function stemOf(path: string): string {
  return posix.parse(path).name;
}

function notAnOption(path: string): string {
  return path.startsWith('-') ? `./${path}` : path;
}
