import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { appendFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { lastingPath } from '../../main/agents/launch';
import { AGENTS } from '../../main/agents/supported';
import { scratchHome } from '../support/scratch';
import { scratchMachine } from './machine';

function write(file: string, content: string | Buffer) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}

/** Gives each of an agent's shared files a comment, and another tool's server or hook. */
function furnish(edits, save: (text: string) => string | Buffer) {
  for (const file of new Set(
    edits.filter(({ kind }) => kind !== 'file').map((edit) => edit.file),
  )) {
    const config = {};
    for (const edit of edits.filter((each) => each.file === file)) {
      if (edit.kind === 'server') config[edit.list] = { theirs: { command: 'théirs' } };
      if (edit.kind !== 'hook') continue;
      const events = edit.path.length > 1 ? (config[edit.path[0]] ??= {}) : config;
      events[edit.path.at(-1)] = [{ command: 'their-hook' }];
    }
    const json = JSON.stringify(config, null, '\t').replace(/\n}$/, ' // Théirs.\n}');
    const toml = '# Théirs.\n[mcp_servers.theirs]\ncommand = "théirs"';
    write(file, save(file.endsWith('.md') ? '# Théirs\n' : file.endsWith('.toml') ? toml : json));
  }
}

const SAVED_AS = {
  nothing: undefined,
  'empty files': () => '',
  "others' entries": (text) => text,
  'a BOM and CRLF': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  'UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
};

describe.each(AGENTS.map(({ id }) => id))('%s', (agent) => {
  test.each([false, true])(
    'connect then disconnect restores the files (project: %s)',
    (inProject) => {
      for (const [state, save] of Object.entries(SAVED_AS)) {
        const machine = scratchMachine(inProject);
        if (save) furnish(machine.editsOf(agent), save);
        const before = machine.snapshot();

        const [preview] = machine.connect([agent], { dry_run: true });
        expect(machine.snapshot(), state).toEqual(before);
        expect(machine.connect([agent]), state).toEqual([{ ...preview, problems: [] }]);
        expect(machine.registered(agent).launch.args.slice(1, 4)).toEqual([
          'mcp',
          '--tools',
          'core',
        ]);
        expect(machine.connect([agent]), state).toMatchObject([{ changes: [], problems: [] }]);

        expect(machine.disconnect([agent]), state).toMatchObject([{ problems: [] }]);
        expect(machine.snapshot(), state).toEqual(before);
      }
    },
  );
});

test('files that agents share stay until the last of them is disconnected', () => {
  const machine = scratchMachine(true);
  const all = AGENTS.map(({ id }) => id);
  expect(machine.connect(all).flatMap(({ problems }) => problems)).toEqual([]);
  while (all.length > 1) {
    machine.disconnect([all.shift()]);
    expect(machine.connect(all).flatMap(({ changes }) => changes)).toEqual([]);
  }
  machine.disconnect([]);
  expect(machine.snapshot()).toEqual([]);
});

test("what another tool adds beside Cairn's entries outlasts an upgrade and a disconnect", () => {
  const machine = scratchMachine();
  const [settings, toml] = ['.gemini/settings.json', '.codex/config.toml'].map((name) =>
    join(machine.home, name),
  );
  machine.connect(['gemini', 'codex']);
  const config = JSON.parse(readFileSync(settings, 'utf8'));
  config.mcpServers.later = { command: 'later' };
  config.hooks.SessionStart[0].hooks.push({ type: 'command', command: 'later' });
  writeFileSync(settings, JSON.stringify(config));
  appendFileSync(
    toml,
    '\n# Later.\n[later]\non = true\n\n[mcp_servers.cairn.tools.recall]\nask = false\n',
  );

  const moved = scratchHome();
  writeFileSync(moved.connections, readFileSync(machine.cairnHome.connections));
  machine.connect(['gemini', 'codex'], { home: moved });
  expect(machine.registered('codex').launch.env.CAIRN_HOME).toBe(moved.root);
  expect(readFileSync(settings, 'utf8')).not.toContain(machine.cairnHome.root);

  machine.disconnect([], { home: moved });
  expect(JSON.parse(readFileSync(settings, 'utf8'))).toEqual({
    mcpServers: { later: { command: 'later' } },
    hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'later' }] }] },
  });
  expect(readFileSync(toml, 'utf8').trim()).toBe('# Later.\n[later]\non = true');
});

test.each([
  ['.cursor/mcp.json', '{"mcpServers": {', 'not valid JSON'],
  ['.cursor/mcp.json', '[]', 'not an object'],
  ['.cursor/mcp.json', '{"mcpServers": {"cairn": {"command": "other"}}}', 'did not write'],
  ['.cursor/hooks.json', '{"hooks": {"sessionEnd": 3}}', 'not a list'],
  ['.cursor/skills/cairn/SKILL.md', 'My own.', 'not as Cairn wrote it'],
  ['.codex/config.toml', 'model = ', 'not valid TOML'],
  ['.codex/config.toml', 'mcp_servers = { a = { command = "a" } }', 'not valid TOML'],
  ['.codex/AGENTS.md', '<!-- cairn:start -->\nMine.', 'only one of the marks'],
])('%s holding %s is left alone and reported', (name, content, reason) => {
  const machine = scratchMachine();
  const file = join(machine.home, name);
  write(file, content);
  const before = machine.snapshot();
  const [{ agent, problems }] = machine.connect([]);
  expect(problems).toMatchObject([{ file, message: expect.stringContaining(reason) }]);
  expect(machine.registered(agent).partial).toBe(true);
  machine.disconnect([]);
  expect(machine.snapshot()).toEqual(before);
  expect(machine.registered(agent).partial).toBe(false);
});

test('a link is followed, a mode is kept, and a read-only file is reported', () => {
  const machine = scratchMachine();
  const [real, link, locked] = [
    'dotfiles/claude.json',
    '.claude.json',
    '.claude/settings.json',
  ].map((name) => join(machine.home, name));
  for (const file of [real, locked]) write(file, '{}');
  chmodSync(real, 0o660);
  chmodSync(locked, 0o444);
  symlinkSync(real, link);
  const before = machine.snapshot();

  const [{ problems }] = machine.connect([]);
  expect(problems).toMatchObject([{ file: locked, message: expect.stringContaining('read-only') }]);
  expect(readFileSync(real, 'utf8')).toContain('"cairn"');
  machine.disconnect([]);
  expect(machine.snapshot()).toEqual(before);
});

test("a project's AGENTS.md is not hidden behind a new CLAUDE.md", () => {
  const files = scratchMachine(true)
    .connect(['claude'])[0]
    .changes.map(({ file }) => file);
  expect(files.filter((file) => /(CLAUDE|AGENTS)\.md$/.test(file))).toEqual([
    expect.stringMatching(/AGENTS\.md$/),
  ]);
});

test('with its receipts lost, Cairn still finds and removes its entries', () => {
  const machine = scratchMachine();
  machine.connect(['claude']);
  rmSync(machine.cairnHome.connections);
  machine.disconnect([]);
  expect(machine.snapshot().filter(([, , content]) => /cairn/i.test(content))).toEqual([]);
  expect(existsSync(join(machine.home, '.claude/skills/cairn/SKILL.md'))).toBe(false);
});

test.each(['\n', '\r\n'])("lines that the user wrote in Cairn's block stay (%j)", (lineEnd) => {
  const machine = scratchMachine();
  const [file, toml] = ['AGENTS.md', 'config.toml'].map((name) =>
    join(machine.home, '.codex', name),
  );
  const spelled = (text) => text.replace(/\r?\n/g, lineEnd);
  const change = (path, from, to) =>
    write(path, spelled(readFileSync(path, 'utf8').replace(from, to)));
  write(file, spelled('# Mine\n'));
  machine.connect(['codex']);
  change(file, '## Cairn', '$&\nAsk first.\n\n  Always.');
  change(file, '<!-- cairn:end -->', '- Never index vendor.\n$&\n\nThe end.');
  change(toml, '[mcp_servers.cairn]', '$&\n# Slow on Mondays.');
  expect(machine.connect(['codex'])).toMatchObject([{ changes: [] }]);

  // As an earlier version would have left the file and its receipt.
  for (const path of [file, machine.cairnHome.connections]) change(path, '## Cairn', '## Older');
  machine.connect(['codex']);
  expect(readFileSync(file, 'utf8')).toMatch(/## Cairn[^]*Ask first[^]*The end/);

  machine.disconnect(['codex']);
  expect(readFileSync(file, 'utf8').split(lineEnd).filter(Boolean)).toEqual([
    '# Mine',
    'Ask first.',
    '  Always.',
    '- Never index vendor.',
    'The end.',
  ]);
  expect(readFileSync(toml, 'utf8').trim()).toBe('# Slow on Mondays.');
});

test("disconnect keeps the user's lines in the block when the receipts are lost", () => {
  const machine = scratchMachine();
  const file = join(machine.home, '.codex/AGENTS.md');
  machine.connect(['codex']);
  writeFileSync(file, readFileSync(file, 'utf8').replace('## Cairn', '$&\nMine.\n\nMine too.'));
  machine.disconnect(['codex'], { home: scratchHome() });
  expect(readFileSync(file, 'utf8')).toBe('Mine.\n\nMine too.\n');
});

test("the tools that only read are allowed on request, and the user's own rules stay theirs", () => {
  const machine = scratchMachine();
  const file = join(machine.home, '.claude/settings.json');
  const allowed = () => JSON.parse(readFileSync(file, 'utf8')).permissions.allow;
  write(file, '{"permissions": {"allow": ["mcp__cairn__recall"]}}');
  const before = machine.snapshot();
  expect(machine.connect(['claude'])).toMatchObject([{ can_allow_reads: true }]);
  expect(allowed()).toEqual(['mcp__cairn__recall']);

  machine.connect(['claude'], { allow_reads: true });
  expect(allowed()).toContain('mcp__cairn__find_code');
  expect(allowed().join()).not.toMatch(/remember|_tools/);
  write(file, readFileSync(file, 'utf8').replace(' "mcp__cairn__find_code",', ''));
  expect(machine.connect(['claude'])).toMatchObject([{ changes: [] }]);
  machine.disconnect(['claude']);
  expect(machine.snapshot()).toEqual(before);
});

test('connecting again brings a matcher up to date, and keeps a longer timeout', () => {
  const machine = scratchMachine();
  const file = join(machine.home, '.claude/settings.json');
  machine.connect(['claude']);
  const text = readFileSync(file, 'utf8').replace('"timeout": 5', '"timeout": 50');
  write(file, text.replace('Bash|PowerShell', 'Older'));
  machine.connect(['claude']);
  expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual(JSON.parse(text));
});

test("a path in Homebrew's cellar is given through the link that outlasts an upgrade", () => {
  expect(lastingPath('/opt/homebrew/Cellar/node@22/22.9.0_1/bin/node')).toBe(
    '/opt/homebrew/opt/node@22/bin/node',
  );
  expect(lastingPath('/home/me/Cellar/wine/red/node')).toBe('/home/me/Cellar/wine/red/node');
});
