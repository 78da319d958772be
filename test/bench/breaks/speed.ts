import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withEngine } from '../brain/engine';
import { django, run } from '../downloads';
import { announce, median, milliseconds, timed, type Table } from '../report';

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

/** From a save to the engine's answer to its hook, without the start of the hook's process. */
export function warningSpeed(): Promise<Table[]> {
  return withEngine(false, async (engine) => {
    const root = join(engine.platform.home.root, 'project');
    cpSync(django.folder(), root, { recursive: true });
    run(root, 'git', 'init', '--quiet');
    await engine.invoke('index_directory', { path: root, wait: true });
    const { broken } = await engine.invoke('check_changes', {});
    for (const use of broken)
      announce(`As new code: ${use.file_path}:${use.line} ${use.certainty} ${use.message}`);

    const hook = async (event, edits = []) => {
      const input = { event, agent: 'claude', session_id: 'bench', edits };
      return (await engine.registry.call('run_hook', input, { transport: 'http', cwd: root }))
        .result.text;
    };
    await hook('start');
    const rows = [['Change', 'Median', 'Warned']];
    for (const [title, path, from, to] of EDITS) {
      const text = readFileSync(join(root, path), 'utf8');
      const save = (content) => {
        writeFileSync(join(root, path), content);
        return hook('after-edit', [{ path, passages: [] }]);
      };
      const times = [];
      let said = '';
      for (let repeat = 0; repeat < REPEATS; repeat++) {
        times.push(await timed(async () => (said = await save(text.replace(from, to)))));
        await save(text);
      }
      rows.push([title, milliseconds(median(times)), said.includes('broke') ? 'yes' : 'no']);
    }
    return [
      {
        title: `From a save to the warning, on ${django.name}. As new code, it has ${broken.length} alarms.`,
        rows,
      },
    ];
  });
}
