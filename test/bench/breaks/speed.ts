import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withEngine } from '../brain/engine';
import { django, filesIn, run } from '../downloads';
import { median, milliseconds, seconds, timeOf, type Table } from '../report';
import { COMPILERS } from './compilers';
import { TUNING } from './projects';

const EDITS = [
  ['A body', 'django/utils/text.py', 'def capfirst(x):', 'def capfirst(x):\n    pass'],
  ['A rename', 'django/utils/text.py', 'def get_valid_filename(', 'def valid_filename('],
  [
    'A required parameter',
    'django/utils/dateparse.py',
    'def parse_date(value',
    'def parse_date(value, zone',
  ],
  ['A method of `Model`', 'django/db/models/base.py', 'def save_base(', 'def store_base('],
];
const REPEATS = 7;
const FILES_OF_EACH = 5;
const NEW_CALLER =
  "\n\ndef due():\n    from django.utils.dateparse import parse_date\n    return parse_date('')\n";

/** From a save to the engine's answer to its hook, without the start of the hook's process. */
export function warningSpeed(worktrees = 10): Promise<Table[]> {
  return withEngine(false, async (engine) => {
    const root = join(engine.platform.home.root, 'project');
    const git = (...args) =>
      run(root, 'git', '-c', 'user.name=Bench', '-c', 'user.email=bench@example.invalid', ...args);
    cpSync(django.folder(), root, { recursive: true });
    git('init');
    git('add', '--all');
    git('commit', '--message', 'Start');
    await engine.invoke('index_directory', { path: root, wait: true });

    const hook = async (cwd, event, edits = []) => {
      const input = { event, agent: 'claude', session_id: cwd, edits };
      return (await engine.registry.call('run_hook', input, { transport: 'http', cwd })).result
        .text;
    };
    const measure = async ([, path, from, to]) => {
      const text = readFileSync(join(root, path), 'utf8');
      const save = (content) => {
        writeFileSync(join(root, path), content);
        return hook(root, 'after-edit', [{ path, passages: [] }]);
      };
      const times = [];
      let said = '';
      for (let repeat = 0; repeat < REPEATS; repeat++) {
        // Each is a text that no cache has seen.
        const changed = `${text.replace(from, to)}# ${performance.now()}\n`;
        times.push(await timeOf(async () => (said = await save(changed))));
        await save(text);
      }
      const warnings = [said.includes('broke') && 'here', said.includes('Merging') && 'on merging'];
      return [milliseconds(median(times)), warnings.filter(Boolean).join(', ') || 'no'];
    };

    await hook(root, 'start');
    const rows = EDITS.map(([title]) => [title]);
    for (const [at, edit] of EDITS.entries()) rows[at].push(...(await measure(edit)));

    // Each other session has changed some files, and one of them calls what is about to change.
    const paths = filesIn(root, '.py').filter((path) =>
      /^django.(db|forms|core).*[^_]\.py/.test(path),
    );
    for (let at = 1; at < worktrees; at++) {
      const folder = `${root}-${at}`;
      git('worktree', 'add', '-b', `task-${at}`, folder);
      await engine.invoke('index_directory', { path: folder, wait: true });
      await hook(folder, 'start');
      for (let file = 0; file < FILES_OF_EACH; file++) {
        const text =
          at === 1 && file === 0 ? NEW_CALLER : `\n\ndef task_${at}():\n    return ${file}\n`;
        appendFileSync(join(folder, paths[(at * 23 + file * 41) % paths.length]), text);
      }
      await hook(folder, 'after-shell');
    }
    for (const [at, edit] of EDITS.entries()) rows[at].push(...(await measure(edit)));
    const headings = ['Change', 'One checkout', 'Warned', `${worktrees} worktrees`, 'Warned'];
    return [
      {
        title: `From a save to the warning, on ${django.name}: medians`,
        rows: [headings, ...rows],
      },
    ];
  });
}

export async function compilerSpeed(): Promise<Table[]> {
  const rows = [['Project', 'One whole check']];
  for (const corpus of [django, ...Object.values(TUNING).map((each) => each.corpus)]) {
    const check = async () => COMPILERS[corpus.extension](corpus.folder(), corpus);
    // The first run may have to fetch the compiler.
    rows.push([corpus.name, seconds(Math.min(await timeOf(check), await timeOf(check)))]);
  }
  return [{ title: 'The time that pyright, tsc, go/types and javac take', rows }];
}
