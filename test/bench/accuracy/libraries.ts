import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { packageRoot } from '../../../native/package-root';
import { cached, filesIn, run, type Corpus } from '../downloads';
import { askRustAnalyzer } from './oracles/rust';
import { askTypeScript } from './oracles/typescript';
import { parseSites, type Site } from './site';

export interface Library extends Corpus {
  language: string;
  /** Its misses are never read, so that it shows how the rest carries over to unseen code. */
  heldOut?: boolean;
  ask(root: string): Site[];
}

const ORACLES = join(packageRoot, 'test/bench/accuracy/oracles');

export const LIBRARIES: Library[] = [
  fromNpm('rxjs', '7.8.2'),
  fromNpm('@tanstack/query-core', '5.108.9'),
  fromNpm('zod', '3.25.76'),
  fromNpm('immer', '11.2.26'),
  { ...fromNpm('mobx', '7.1.8'), heldOut: true },
  fromPyPI('rich', '15.0.0'),
  fromPyPI('jinja2', '3.1.6'),
  fromPyPI('requests', '2.32.3'),
  { ...fromPyPI('werkzeug', '3.1.9'), heldOut: true },
  fromGoProxy('go-git', 'github.com/go-git/go-git/v5', 'v5.12.0'),
  { ...fromGoProxy('hcl', 'github.com/hashicorp/hcl/v2', 'v2.22.0'), heldOut: true },
  fromMaven('com.google.guava', 'guava', '33.3.1-jre'),
  fromMaven('com.fasterxml.jackson.core', 'jackson-databind', '2.18.2'),
  { ...fromMaven('org.jsoup', 'jsoup', '1.18.3'), heldOut: true },
  fromCratesIo('itertools', '0.13.0'),
  fromCratesIo('toml_edit', '0.22.22'),
  fromCratesIo('regex', '1.11.1'),
  fromCratesIo('tokio', '1.41.1', 'full'),
  { ...fromCratesIo('regex-syntax', '0.8.5'), heldOut: true },
];

export const library = (name: string) => LIBRARIES.find((each) => each.name.startsWith(name));

/** A folder of C# or C++, whose sources no registry serves. Its name keys the oracle's answers. */
export function fromFolder(path: string): Library {
  const common = { name: basename(resolve(path)), folder: () => resolve(path) };
  if (filesIn(path, '.cs').length > 0) {
    return { ...common, language: 'C#', grammar: 'csharp', extension: '.cs', ask: askRoslyn };
  }
  if (!filesIn(path).some((file) => /\.(cc|cpp|cxx|hh|hpp|h)$/.test(file))) {
    throw new Error(`${path} holds neither C# nor C++. Give --paths a library's sources.`);
  }
  return { ...common, language: 'C++', grammar: 'cpp', extension: '.h', ask: askClang };
}

/** Oracles are slow, so their answers are kept. */
export function sitesOf(library: Library): Site[] {
  const folder = cached(`sites-${folderName(library.name)}`, (draft) => {
    writeFileSync(join(draft, 'sites.json'), JSON.stringify(library.ask(library.folder())));
  });
  return JSON.parse(readFileSync(join(folder, 'sites.json'), 'utf8'));
}

function fromNpm(name: string, version: string): Library {
  const fetch = (folder: string, scratch: string) => {
    run(scratch, 'npm', 'pack', `${name}@${version}`);
    run(scratch, 'tar', '-xzf', filesIn(scratch, '.tgz')[0]);
    copySources(join(scratch, 'package/src'), join(folder, 'src'), '.ts');
    cpSync(join(scratch, 'package/package.json'), join(folder, 'package.json'));
  };
  return {
    name: `${name} ${version}`,
    language: 'TypeScript',
    grammar: 'typescript',
    extension: '.ts',
    folder: () => cached(folderName(`${name} ${version}`), fetch),
    ask: askTypeScript,
  };
}

function fromPyPI(name: string, version: string): Library {
  const fetch = (folder: string, scratch: string) => {
    pipInstall(scratch, 'wheel', '--no-deps', `${name}==${version}`);
    copySources(join(scratch, 'wheel', name), join(folder, name), '.py');
  };
  return {
    name: `${name} ${version}`,
    language: 'Python',
    grammar: 'python',
    extension: '.py',
    folder: () => cached(folderName(`${name} ${version}`), fetch),
    ask: askJedi,
  };
}

function fromGoProxy(name: string, module: string, version: string): Library {
  const fetch = (folder: string, scratch: string) => {
    const { Dir } = JSON.parse(go(scratch, 'mod', 'download', '-json', `${module}@${version}`));
    for (const path of filesIn(Dir)) {
      if (!/^go\.(mod|sum)$|(?<!_test)\.go$/.test(path) || /(^|\/)(_|testdata\/)/.test(path))
        continue;
      // Written anew, since the module cache is read-only and a copy would be too.
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), readFileSync(join(Dir, path)));
    }
  };
  return {
    name: `${name} ${version}`,
    language: 'Go',
    grammar: 'go',
    extension: '.go',
    folder: () => cached(folderName(`${name} ${version}`), fetch),
    ask: (root) => parseSites(go(ORACLES, 'run', join('go', 'main.go'), root)),
  };
}

function fromMaven(group: string, name: string, version: string): Library {
  const fetch = (folder: string, scratch: string) => {
    const artifact = `-Dartifact=${group}:${name}:${version}:jar:sources`;
    run(scratch, 'mvn', '-q', 'dependency:copy', artifact, '-DoutputDirectory=.');
    run(folder, 'jar', 'xf', join(scratch, `${name}-${version}-sources.jar`), group.split('.')[0]);
  };
  const ask = (root: string) => {
    // An argument whose type is missing would fit every overload.
    const jars = cached(`jars-${name}-${version}`, (folder, scratch) => {
      const id = (tag: string, artifact: string) =>
        `<groupId>${tag}</groupId><artifactId>${artifact}</artifactId><version>${version}</version>`;
      const pom = `<project><modelVersion>4.0.0</modelVersion>${id('a', 'a')}<dependencies><dependency>${id(group, name)}</dependency></dependencies></project>`;
      writeFileSync(join(scratch, 'pom.xml'), pom);
      run(scratch, 'mvn', '-q', 'dependency:copy-dependencies', `-DoutputDirectory=${folder}`);
    });
    const classPath = filesIn(jars)
      .map((jar) => join(jars, jar))
      .join(delimiter);
    const args = ['-XX:TieredStopAtLevel=1', join(ORACLES, 'AskJavac.java'), root, classPath];
    return sitesPrintedBy('java', args);
  };
  return {
    name: `${name} ${version}`,
    language: 'Java',
    grammar: 'java',
    extension: '.java',
    folder: () => cached(folderName(`${name} ${version}`), fetch),
    ask,
  };
}

function fromCratesIo(name: string, version: string, feature?: string): Library {
  const fetch = (folder: string, scratch: string) => {
    const manifest = `[package]\nname = "a"\n[lib]\npath = "a.rs"\n[dependencies]\n${name} = "=${version}"\n[workspace]\n`;
    writeFileSync(join(scratch, 'Cargo.toml'), manifest);
    run(scratch, 'cargo', 'vendor', 'vendor');
    const crate = join(scratch, 'vendor', name);
    copySources(join(crate, 'src'), join(folder, 'src'), '.rs');
    // Tests and benchmarks are left out, and so is what only they need.
    const tables = readFileSync(join(crate, 'Cargo.toml'), 'utf8').split(/^(?=\[.*\]$)/m);
    const kept = tables.filter((table) => !/^\[(\[|dev-dep|target\..*dev-dep)/.test(table));
    const text = kept.join('').replace(/^default = \[/m, feature ? `$&"${feature}",` : '$&');
    writeFileSync(join(folder, 'Cargo.toml'), `${text}\n[workspace]\n`);
  };
  return {
    name: `${name} ${version}`,
    language: 'Rust',
    grammar: 'rust',
    extension: '.rs',
    folder: () => cached(folderName(`${name} ${version}`), fetch),
    ask: askRustAnalyzer,
  };
}

function go(cwd: string, ...args: string[]) {
  return execFileSync('go', args, { cwd, maxBuffer: 2 ** 30, stdio: 'pipe' }).toString();
}

function askJedi(root: string) {
  const jedi = cached('jedi-0.20.2', (folder) => pipInstall(folder, '.', 'jedi==0.20.2'));
  const env = { ...process.env, PYTHONPATH: jedi, XDG_CACHE_HOME: jedi };
  return sitesPrintedBy('python3', [join(ORACLES, 'ask_jedi.py'), root], env);
}

function askRoslyn(root: string) {
  const built = cached('ask-roslyn', (folder, scratch) => {
    cpSync(join(ORACLES, 'roslyn'), join(scratch, 'source'), { recursive: true });
    run(scratch, 'dotnet', 'build', 'source', '--disable-build-servers', '--output', folder);
  });
  return sitesPrintedBy('dotnet', [join(built, 'AskRoslyn.dll'), root]);
}

function askClang(root: string) {
  return sitesPrintedBy('python3', [join(ORACLES, 'ask_clang.py'), root]);
}

function sitesPrintedBy(command: string, args: string[], env = process.env) {
  return parseSites(execFileSync(command, args, { env, maxBuffer: 2 ** 30 }).toString());
}

function pipInstall(cwd: string, target: string, ...args: string[]) {
  const options = ['--no-compile', '--only-binary=:all:', '--target', target];
  run(cwd, 'python3', '-m', 'pip', 'install', ...options, ...args);
}

function copySources(from: string, to: string, extension: string) {
  for (const path of filesIn(from, extension)) {
    if (!/(^|\/)(tests|__tests__|benchmarks)\//.test(path))
      cpSync(join(from, path), join(to, path));
  }
}

function folderName(name: string) {
  return name.replace(/^@/, '').replace(/[/ ]/g, '-');
}
