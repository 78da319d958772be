import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fnv } from '../../../main/platform/hash';
import { LIBRARIES } from '../accuracy/libraries';
import { withEngine } from '../brain/engine';
import { cached, run, type Corpus } from '../downloads';
import { announce, type Table } from '../report';
import { COMPILERS } from './compilers';

/** A compiler is slow, so each of its runs judges this many mutations, of different names. */
const BATCH = 15;

const KINDS = ['rename', 'delete', 'required', 'optional'] as const;
const PARAMETERS = {
  '.ts': { required: 'added_: number', optional: 'added_?: number' },
  '.py': { required: 'added_', optional: 'added_=None' },
  '.go': { required: 'added_ int', optional: 'added_ ...int' },
  '.java': { required: 'int added_', optional: 'int... added_' },
};

const library = (name: string) => LIBRARIES.find((each) => each.name.startsWith(name));
const fromGoProxy = (name: string, module: string): Corpus => ({
  name,
  grammar: 'go',
  extension: '.go',
  folder: () =>
    cached(name.replace(' ', '-'), (folder, scratch) => {
      const { Dir } = JSON.parse(
        execFileSync('go', ['mod', 'download', '-json', module], { cwd: scratch }),
      );
      run(
        scratch,
        'sh',
        '-c',
        'cp "$0"/*.go "$0"/go.mod "$1" && chmod -R u+w "$1" && rm "$1"/*_test.go',
        Dir,
        folder,
      );
    }),
});
const jacksonCore: Corpus = {
  name: 'jackson-core 2.17.2',
  grammar: 'java',
  extension: '.java',
  folder: () =>
    cached('jackson-core-2.17.2', (folder, scratch) => {
      const artifact = '-Dartifact=com.fasterxml.jackson.core:jackson-core:2.17.2:jar:sources';
      run(scratch, 'mvn', '-q', 'dependency:copy', artifact, '-DoutputDirectory=.');
      run(folder, 'jar', 'xf', join(scratch, 'jackson-core-2.17.2-sources.jar'), 'com');
    }),
};

/** Go's is one package, since its compiler skips those that import a broken one. */
export const PROJECTS = {
  typescript: library('@tanstack/query-core'),
  python: library('jinja2'),
  go: fromGoProxy('pflag 1.0.5', 'github.com/spf13/pflag@v1.0.5'),
  java: jacksonCore,
};

/** Mutates functions and methods, and compares the broken lines with the compiler's new errors. */
export async function brokenUses(corpus: Corpus, batches: number): Promise<Table[]> {
  return withEngine(false, async (engine) => {
    const root = join(engine.platform.home.root, 'project');
    const git = (...args) =>
      run(root, 'git', '-c', 'user.name=Bench', '-c', 'user.email=bench@example.invalid', ...args);
    const compile = () => COMPILERS[corpus.extension](root);
    cpSync(corpus.folder(), root, { recursive: true });
    const known = new Set(compile());
    git('init', '--quiet');
    await engine.invoke('index_directory', { path: root, wait: true, history: false });
    // Without a commit all of it is new code, and none of it is wrong.
    const asNew = (await engine.invoke('check_changes', {})).broken;
    for (const use of asNew) announce(`As new code: ${JSON.stringify(use)}`);
    git('add', '--all');
    git('commit', '--quiet', '--message', 'Start');

    const { symbols } = await engine.invoke('export_graph', {});
    const waiting = symbols
      .filter(
        ({ kind, name, file_path }) =>
          /^(function|method)$/.test(kind) &&
          file_path.endsWith(corpus.extension) &&
          /^(?!__|constructor$)\w+$/.test(name),
      )
      .sort((a, b) => fnv(a.id) - fnv(b.id));
    const count = {
      mutations: 0,
      confirmed: 0,
      right: 0,
      errors: 0,
      found: 0,
      named: 0,
      harmless: 0,
      alarms: 0,
    };
    for (let batch = 0; batch < batches; batch++) {
      const made = [];
      while (made.length < BATCH && waiting.length > 0) {
        const symbol = waiting.shift();
        const clashes = made.some((each) => each.name === symbol.name || overlap(each, symbol));
        const kind = KINDS[made.length % KINDS.length];
        const isConstructor = symbol.qualified_name.endsWith(`${symbol.name}.${symbol.name}`);
        if (!clashes && !isConstructor && mutate(root, symbol, kind, corpus.extension))
          made.push({ ...symbol, mutation: kind });
      }
      const errors = new Set(compile().filter((place) => !known.has(place)));
      const { broken } = await engine.invoke('check_changes', {});
      const placeOf = ({ file_path, line }) => `${file_path}:${line}`;
      const confirmed = new Map(
        broken
          .filter(({ certainty }) => certainty === 'confirmed')
          .map((use) => [placeOf(use), use]),
      );
      const named = new Set(broken.map(placeOf));
      // A compiler reports a failed import once, and not again at each use of it.
      const failed = new Set(
        broken
          .filter((use) => errors.has(placeOf(use)) && use.symbol_id === use.file_path)
          .map((use) => use.file_path + use.target),
      );
      const isRight = (use) => errors.has(placeOf(use)) || failed.has(use.file_path + use.target);
      const harmless = made.filter(({ mutation }) => mutation === 'optional');
      count.mutations += made.length;
      count.confirmed += confirmed.size;
      count.right += [...confirmed.values()].filter(isRight).length;
      count.errors += errors.size;
      count.found += [...errors].filter((place) => confirmed.has(place)).length;
      count.named += [...errors].filter((place) => named.has(place)).length;
      count.harmless += harmless.length;
      count.alarms += harmless.filter(({ id }) =>
        broken.some((use) => use.target === id && !isRight(use)),
      ).length;

      const textAt = (place) => {
        const [path, line] = place.split(':');
        const lines = readFileSync(join(root, path), 'utf8').split('\n');
        return lines[line - 1].trim().slice(0, 90);
      };
      announce(
        made.map(({ mutation, qualified_name }) => `${mutation} ${qualified_name}`).join(', '),
      );
      for (const [place, use] of confirmed)
        if (!isRight(use)) announce(`Wrong: ${place} ${use.message} | ${textAt(place)}`);
      for (const place of errors)
        if (!confirmed.has(place))
          announce(`${named.has(place) ? 'Possible' : 'Missed'}: ${place} ${textAt(place)}`);
      git('checkout', '--quiet', '.');
    }
    const rows = [
      [
        'Project',
        'Mutations',
        'Confirmed, right',
        'Errors confirmed',
        'Errors listed',
        'Optional parameters, silent',
        'Alarms as new code',
      ],
      [
        corpus.name,
        `${count.mutations}`,
        `${count.right} of ${count.confirmed}`,
        `${count.found} of ${count.errors}`,
        `${count.named} of ${count.errors}`,
        `${count.harmless - count.alarms} of ${count.harmless}`,
        `${asNew.length}`,
      ],
    ];
    return [{ title: "Broken uses, in lines, against the compiler's new errors", rows }];
  });
}

function overlap(a, b) {
  return a.file_path === b.file_path && a.start_line <= b.end_line && b.start_line <= a.end_line;
}

/** Every line keeps its number. False where the definition is not of a shape that this can edit. */
function mutate(root: string, { file_path, name, start_line, end_line }, kind, extension: string) {
  const lines = readFileSync(join(root, file_path), 'utf8').split('\n');
  const text = lines.slice(start_line - 1, end_line).join('\n');
  const head = new RegExp(`(?<![\\w.@#])${name}(<[^()]*>)?\\(([^()]*)\\)`).exec(text);
  if (
    !head ||
    /overload|\.setter/.test(text) ||
    /[=(]/.test(text.slice(0, head.index).replace(/^func \(.*?\)|@.*/g, ''))
  )
    return false;
  const [whole, generics = '', list] = head;
  let changed = text.replace(whole, () => `${name}Anew${generics}(${list})`);
  if (kind === 'delete') {
    const filler = extension === '.py' ? `${/^ */.exec(text)[0]}pass` : '';
    changed = filler + text.replace(/[^\n]/g, '');
  } else if (kind !== 'rename') {
    if (/\.\.\.|\/\/|#/.test(list) || (extension === '.py' && list.includes('*'))) return false;
    if (kind === 'required' && /[=?]/.test(list)) return false;
    const comma = /(^|,)\s*$/.test(list) ? '' : ', ';
    changed = text.replace(
      whole,
      () => `${name}${generics}(${list}${comma}${PARAMETERS[extension][kind]})`,
    );
  }
  lines.splice(start_line - 1, end_line - start_line + 1, changed);
  writeFileSync(join(root, file_path), lines.join('\n'));
  return true;
}
