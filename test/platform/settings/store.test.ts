import { lstatSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { EventBus } from '../../../main/platform/events';
import { settingsSchema } from '../../../main/platform/settings/schema';
import { SettingsStore } from '../../../main/platform/settings/store';
import { fakeClock } from '../../support/fake-clock';
import { recordingLog } from '../../support/log';
import { scratchFolder, scratchProject } from '../../support/scratch';

const DEFAULTS = settingsSchema.parse({});
const PLAIN = '{\n  "port": 8000,\n  "ignore": ["größe/"]\n}\n';

function open(content?: string | Buffer, path = join(scratchFolder(), 'settings.json')) {
  if (content !== undefined) writeFileSync(path, content);
  const events = new EventBus(fakeClock(), recordingLog());
  const changes = [];
  const store = new SettingsStore({ settings: path, lastGoodSettings: `${path}.good` }, events);
  events.on('settings_changed', ({ keys }) => changes.push(keys));
  return { store, path, changes, saved: () => readFileSync(path, 'utf8') };
}

describe.each(
  Object.entries({
    'plain UTF-8': PLAIN,
    'a byte order mark': `\uFEFF${PLAIN}`,
    'Windows line ends': PLAIN.replaceAll('\n', '\r\n'),
    'UTF-16': Buffer.from(`\uFEFF${PLAIN}`, 'utf16le'),
    'big-endian UTF-16': Buffer.from(`\uFEFF${PLAIN}`, 'utf16le').swap16(),
    'comments and trailing commas': '// Mine.\n{ "port": 8000, /* Big. */ "ignore": ["größe/",], }',
    'values as strings': '{ "port": "8000", "ignore": "[\\"größe/\\"]" }',
    'a key given twice': '{ "port": 1, "ignore": ["größe/"], "port": 8000 }',
  }),
)('a file with %s', (_, content) => {
  test('is read', () => {
    const { store } = open(content);
    expect(store.current).toEqual({ ...DEFAULTS, port: 8000, ignore: ['größe/'] });
    expect(store.problems).toEqual([]);
  });

  test('is changed', () => {
    const { store, path } = open(content);
    store.update({ port: 9000 });
    expect(open(undefined, path).store.current).toMatchObject({ port: 9000, ignore: ['größe/'] });
  });
});

test.each([undefined, '', ' \n', '// Nothing yet.', '/* Nothing yet. */\n'])(
  'the content %j gives the defaults, and can be changed',
  (content) => {
    const { store, saved } = open(content);
    expect([store.current, store.problems]).toEqual([DEFAULTS, []]);
    store.update({ port: 1 });
    expect(store.current.port).toBe(1);
    expect(saved()).toContain(content?.trim() ?? '');
  },
);

test.each([
  ['{\n  "port": 8000\n  "ignore": []\n}', 'CommaExpected on line 3'],
  ['[1]', 'does not hold a JSON object'],
  ['null', 'does not hold a JSON object'],
])('the broken file %j is reported, and never overwritten', (content, problem) => {
  const { store, saved } = open(content);
  expect(store.current).toEqual(DEFAULTS);
  expect(store.problems).toEqual([expect.stringContaining(problem)]);
  expect(() => store.update({ port: 1 })).toThrow(problem);
  expect(saved()).toBe(content);
});

test('a folder in place of the file is reported', () => {
  expect(
    open(undefined, join(scratchProject({ 'settings.json/x': '' }), 'settings.json')).store
      .problems,
  ).toEqual([expect.stringContaining('cannot be read')]);
});

test('a bad or unknown setting spoils only itself', () => {
  const { store } = open('{ "port": -1, "ignoer": [], "max_file_bytes": 4096 }');
  expect(store.current).toEqual({ ...DEFAULTS, max_file_bytes: 4096 });
  expect(store.problems).toEqual([
    expect.stringContaining('"port" must be a whole number from 0 to 65535'),
    expect.stringContaining('Did you mean "ignore"?'),
  ]);
});

test('a change keeps comments and other keys, and announces what differs', () => {
  const content = '{\n  // The usual one is taken.\n  "port": 8000,\n  "from_the_future": 1\n}\n';
  const { store, saved, changes } = open(content);
  store.update({ port: 9000 });
  store.update({ port: 9000 });
  expect(saved()).toBe(content.replace('8000', '9000'));
  expect(changes).toEqual([['port']]);
});

test('a change with one bad value writes nothing', () => {
  const { store, saved } = open(PLAIN);
  expect(() => store.update({ port: 1, ignore: 5 })).toThrow('"ignore" must be a list');
  expect(saved()).toBe(PLAIN);
});

test('a change reaches through a link, such as a dotfiles repository makes', () => {
  const target = open(PLAIN);
  const link = join(scratchFolder(), 'settings.json');
  symlinkSync(target.path, link);
  open(undefined, link).store.update({ port: 9000 });
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(target.saved()).toContain('9000');
});

test.each([
  '{}',
  '{ "execution.approval_mode": "auto" }',
  '{ "execution": { "approval_mode": "auto" } }',
  '{ "execution": { "approval_mode": "plan_first" }, "execution.approval_mode": "auto" }',
])('a setting with a dot in its name is read and changed in %s', (content) => {
  const { store } = open(content);
  expect(store.problems).toEqual([]);
  expect(store.current['execution.approval_mode']).toBe(content === '{}' ? 'plan_first' : 'auto');
  store.update({ 'execution.approval_mode': 'always_ask' });
  expect(store.current['execution.approval_mode']).toBe('always_ask');
  store.update({ execution: { approval_mode: 'auto' } });
  expect(store.current['execution.approval_mode']).toBe('auto');
});

const CHOSEN = '{ "history_days": 3650, "ignore": ["vendor/"] }';

test.each([
  ['a missing comma', (path) => writeFileSync(path, CHOSEN.replace(',', ''))],
  ['a wrong value', (path) => writeFileSync(path, CHOSEN.replace('3650', '"ten years"'))],
  ['a misspelled name', (path) => writeFileSync(path, CHOSEN.replace('days', 'day'))],
  ['an emptied file', (path) => writeFileSync(path, '')],
  ['a link that leads nowhere', (path) => [rmSync(path), symlinkSync(`${path}.gone`, path)]],
])('after %s the last good settings apply, also after a restart', (_, spoil) => {
  const { store, path, changes } = open(CHOSEN);
  spoil(path);
  store.reload();
  expect(changes).toEqual([]);
  for (const each of [store, open(undefined, path).store, open(undefined, path).store]) {
    expect(each.current).toEqual({ ...DEFAULTS, history_days: 3650, ignore: ['vendor/'] });
    expect([each.problems.length, each.areCertain('history_days')]).toEqual([1, false]);
  }
});

test('a setting that is taken out, or whose file is deleted, has its default again', () => {
  const { store, path } = open(CHOSEN);
  writeFileSync(path, '{ "ignore": ["vendor/"], "from_the_future": 1 }');
  store.reload();
  expect([store.current.history_days, store.areCertain('history_days')]).toEqual([90, true]);
  rmSync(path);
  expect(open(undefined, path).store.current).toEqual(DEFAULTS);
});
