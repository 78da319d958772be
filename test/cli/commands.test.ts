import { join } from 'node:path';
import { expect, test } from 'vitest';
import { VERSION } from '../../main/platform/installation';
import { isHomeLocked } from '../../main/platform/home-lock';
import { mcpClient } from '../server/mcp-clients';
import { commitAll, scratchProject, writeFiles } from '../support/scratch';
import { cairn, cairnJson, cliHome } from './support';

const KITCHEN = `
  //- src/kettle.py
  def brew():
      return "the water is too cold"
  //- src/morning.py
  from src.kettle import brew
  def wake():
      brew()
  def rise():
      wake()
  //- src/evening.py
  def wake():
      pass
`;

const namesIn = ({ results }) => results.map(({ name }) => name);

test('index, find, callers and impact answer for the folder that they run in', async () => {
  const home = cliHome();
  const root = scratchProject(KITCHEN, 'größe kitchen');
  commitAll(root);
  const other = scratchProject({ 'pot.py': 'def brew(): pass\ndef steep(): brew()\n' }, 'other');
  const here = { cwd: join(root, 'src') };

  expect(await cairn(home, ['index', '..'], here)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('kitchen'),
    stderr: '',
  });
  expect(await cairnJson(home, ['index'], { cwd: other })).toMatchObject({ repo_id: 'other' });

  expect(namesIn(await cairnJson(home, ['find', 'too', 'cold'], here))).toContain('brew');
  expect(namesIn(await cairnJson(home, ['callers', 'brew'], here))).toEqual(['wake']);
  expect(namesIn(await cairnJson(home, ['callers', 'brew', '--repo', other]))).toEqual(['steep']);
  expect(namesIn(await cairnJson(home, ['impact', 'brew'], here))).toEqual(['wake', 'rise']);

  for (const file of ['morning.py', 'src/morning.py']) {
    const callers = await cairnJson(home, ['callers', 'wake', '--file', file], here);
    expect(namesIn(callers)).toEqual(['rise']);
  }

  writeFiles(root, { 'src/kettle.py': 'def brew():\n    return "ready"\n' });
  expect(namesIn(await cairnJson(home, ['impact'], here))).toContain('wake');
});

test('a shell gets the same answer as an agent, and failures that it can act on', async () => {
  const home = cliHome();
  const cwd = scratchProject(KITCHEN);
  await cairn(home, ['index'], { cwd });

  const agent = await mcpClient(home, { cwd });
  const answer = await agent.text('analyze_relationships', { symbol: 'brew', relation: 'callers' });
  expect((await cairn(home, ['callers', 'brew'], { cwd })).stdout).toBe(`${answer}\n`);

  expect(await cairn(home, ['callers', 'wake'], { cwd })).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/(?=.*morning\.py:wake)(?=.*evening\.py:wake)/s),
  });
  expect(await cairnJson(home, ['callers', 'brev'], { cwd })).toMatchObject({
    error: { code: 'not_found', suggestions: [{ name: 'brew' }] },
  });
  expect(await cairn(home, ['callers', 'brew', '--depth', 'far'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('"depth" must be a whole number'),
  });
  for (const path of ['missing', 'src/kettle.py']) {
    expect(await cairn(home, ['index', path], { cwd })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(join(cwd, path)),
    });
  }
});

test('input that is not UTF-8 is refused, and not stored with its letters lost', async () => {
  const input = Buffer.from('The café closes early.', 'latin1');
  const { code, stderr } = await cairn(cliHome(), ['remember', '-'], { input });
  expect([code, stderr]).toEqual([1, expect.stringContaining('The input is not valid UTF-8')]);
});

test('call takes JSON as an argument or on its input, and prints JSON or text', async () => {
  const home = cliHome();
  const input = '\ufeff{"settings": {"editor_url": "edit://\\u001b[2J値"}}\r\n';
  const updated = await cairn(home, ['call', 'update_settings', '-'], { input });
  expect(JSON.parse(updated.stdout).settings.editor_url).toBe('edit://\x1b[2J値');

  const { stdout } = await cairn(home, ['call', 'get_settings', '{}', '--text']);
  expect(stdout).toContain('max_traversal_depth: 15\n');

  const failed = await cairn(home, ['call', 'check_job_status', '{"job_id": "\\u001b[2J"}']);
  expect(failed).toMatchObject({ code: 1, stderr: expect.stringContaining('no job \ufffd[2J') });
  expect(await cairn(home, ['call', 'get_setings'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean get_settings?'),
  });
});

test('indexing again does not turn history back on', async () => {
  const [home, cwd] = [cliHome(), scratchProject({ 'a.py': '' })];
  const historyAfter = async (...flags) => {
    await cairn(home, ['index', ...flags], { cwd });
    return (await cairnJson(home, ['status'])).repositories[0].history;
  };
  expect(await historyAfter('--no-history')).toBe(false);
  expect(await historyAfter()).toBe(false);
  expect(await historyAfter('--history')).toBe(true);
});

test('indexing a home folder needs a yes', async () => {
  const folder = scratchProject({ 'a.py': 'def a(): pass\n' }, 'me');
  const env = { HOME: folder, USERPROFILE: folder };
  const home = cliHome();
  expect(await cairn(home, ['index', folder], { env })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--yes'),
  });
  expect((await cairn(home, ['index', folder, '--yes'], { env })).code).toBe(0);
});

test.each([
  [[], 'Usage: cairn'],
  [['indx'], 'Did you mean index?'],
  [['callers'], "missing required argument 'symbol'"],
  [['find', 'x', '--colour'], "unknown option '--colour'"],
  [['serve', '--port', '70000'], 'from 0 to 65535'],
  [['mcp', '--tools', 'few'], 'all, core'],
  [['call', 'get_status', '{oops'], 'not valid JSON'],
])('%j is wrong usage, and starts nothing', async (args, words) => {
  const home = cliHome();
  expect(await cairn(home, args)).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(words),
  });
  expect(isHomeLocked(home)).toBe(false);
});

test('--version and --help answer at once', async () => {
  const home = cliHome();
  expect(await cairn(home, ['--version'])).toMatchObject({ code: 0, stdout: `${VERSION}\n` });
  expect(await cairn(home, ['callers', '--help'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Examples:\n  cairn callers'),
  });
});
