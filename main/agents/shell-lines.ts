import { isPlainWord, shellWord } from '../platform/shell-word';
import type { Launch } from './launch';

/**
 * Some agents take a hook that fails for a refusal, and Cairn may have been deleted, so the line
 * always succeeds. On Windows an agent runs it in Git Bash or in PowerShell, by what is installed,
 * and several agents run Claude Code's. So there it is both, and each shell skips the other's half.
 */
export function hookLine(hook: Launch, platform: NodeJS.Platform): string {
  // Node would spend longer on reading those certificates than on the hook, which needs none.
  const launch = { ...hook, env: { ...hook.env, NODE_EXTRA_CA_CERTS: '' } };
  const forSh = `${shLine(launch)} 2>/dev/null || true`;
  if (platform !== 'win32') return forSh;
  // PowerShell waits for a windowed program, such as the packaged app, only in a pipeline.
  const forPowerShell = `try { ${powerShellLine(launch)} 2>$null | Write-Output } catch {}; exit 0`;
  return `echo \`# <#\` >/dev/null; ${forSh}; exit 0 #> >$null; ${forPowerShell}`;
}

/** What to type in the system's usual shell. */
export function shellLine(launch: Launch, platform: NodeJS.Platform): string {
  return platform === 'win32' ? powerShellLine(launch) : shLine(launch);
}

/** Runs a line in the system's usual shell. */
export function shellLaunch(line: string, platform: NodeJS.Platform): Launch {
  return platform === 'win32'
    ? {
        command: 'powershell.exe',
        args: ['-NoProfile', '-NonInteractive', '-Command', line],
        env: {},
      }
    : { command: '/bin/sh', args: ['-c', line], env: {} };
}

function shLine({ command, args, env }: Launch): string {
  const assignments = Object.entries(env).map(([name, value]) => `${name}=${shellWord(value)}`);
  return [...assignments, ...[command, ...args].map(shellWord)].join(' ');
}

function powerShellLine({ command, args, env }: Launch): string {
  // Typographic quotes end a string too.
  const quoted = (word: string) => `'${word.replace(/['\u2018-\u201b]/g, '$&$&')}'`;
  const assignments = Object.entries(env).map(([name, value]) => `$env:${name}=${quoted(value)};`);
  const words = args.map((word) => (isPlainWord(word) ? word : quoted(word)));
  return [...assignments, '&', quoted(command), ...words].join(' ');
}
