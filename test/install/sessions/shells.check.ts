import { symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { AGENTS } from '../../../main/agents/supported';
import { wantedEdits } from '../../../main/agents/wanted-edits';
import { locateHome } from '../../../main/platform/home';
import { CLI } from '../../cli/support';
import { writeFiles } from '../../support/scratch';
import { program } from '../programs.js';
import { run, SHOP, userOf } from './user';

/** On Windows, bash stands for Git Bash. Gemini CLI adds the rest of PowerShell's line. */
const SHELLS = {
  linux: {
    sh: (line) => ['sh', '-c', line],
    bash: (line) => ['bash', '-c', line],
    zsh: (line) => ['zsh', '-c', line],
  },
  win32: {
    bash: (line) => ['bash', '-c', line],
    PowerShell: (line) => [
      ...[program('powershell'), '-NoProfile', '-NonInteractive', '-Command'],
      `${line}; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }`,
    ],
  },
};
const CASES = Object.entries(SHELLS).flatMap(([platform, shells]) =>
  Object.entries(shells).map(([shell, commandOf]) => ({ platform, shell, commandOf })),
);

const AWKWARD = "Program Files (x86)/O'Neil’s $HOME & `co`; 値";

/** Each agent's hook lines, as `connect` writes them on that system. */
function linesOf(user, platform: string, cairn) {
  const target = { home: user.home, env: {}, platform, cairn, cairnHome: locateHome(cairn.env) };
  return AGENTS.map((agent) =>
    wantedEdits(agent, target)
      .filter(({ kind }) => kind === 'hook')
      .map(({ value }) => value.hooks?.[0] ?? value)
      .map(({ command, bash, powershell }) => command ?? bash ?? powershell),
  ).filter((lines) => lines.length > 0);
}

test.each(CASES)('the lines for $platform run in $shell', async ({ platform, commandOf }) => {
  const user = await userOf(['claude']);
  writeFiles(join(user.home, 'größe'), SHOP);
  await user.cairn('index', join(user.home, 'größe'));
  const folder = join(user.home, AWKWARD);
  writeFiles(folder, { 'broken/dist/cli.js': 'console.error("Broken."); process.exit(2);' });
  const links = { node: process.execPath, dist: dirname(CLI), home: join(user.home, 'data/cairn') };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(folder, name));
  const installed = (node: string, cli: string) => {
    const env = { CAIRN_HOME: join(folder, 'home') };
    return linesOf(user, platform, { command: join(folder, node), args: [join(folder, cli)], env });
  };
  const env = {
    ...user.env,
    XDG_DATA_HOME: join(user.home, 'other'),
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
    CAIRN_HOOK_TIMEOUT_MS: '30000',
  };
  const input = JSON.stringify({ cwd: join(user.home, 'größe'), prompt: '"; exit 7; echo "' });
  const runLine = (line) => run(commandOf(line), { cwd: user.root, env, input });

  for (const [start, ...others] of installed('node', 'dist/cli.js')) {
    const { stdout, ...rest } = await runLine(start);
    expect(rest).toEqual({ code: 0, stderr: '' });
    expect(JSON.stringify(JSON.parse(stdout))).toContain('Repository größe is indexed');
    // The other lines are the same, but for the event.
    const shape = (line) => line.replace(/ hook (\w+) [\w-]+/g, ' hook $1');
    expect(new Set(others.map(shape))).toEqual(new Set([shape(start)]));
  }
  const unusable = [
    ['gone', 'dist/cli.js'],
    ['node', 'gone/dist/cli.js'],
    ['node', 'broken/dist/cli.js'],
  ];
  for (const [node, cli] of unusable) {
    expect(await runLine(installed(node, cli)[0][0])).toEqual({ code: 0, stdout: '', stderr: '' });
  }
});
