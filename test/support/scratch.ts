import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { locateHome } from '../../main/platform/home';

/** A folder that is deleted when the test ends. */
export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'cairn-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

export function scratchHome() {
  return locateHome({ CAIRN_HOME: scratchFolder() });
}

/** Reads a project written as one indented string, in which `//- path` begins each file. */
export function filesOf(project: string): Record<string, string> {
  const indent = /^( *)\/\/- /m.exec(project)?.[1] ?? '';
  const text = project.replaceAll(`\n${indent}`, '\n');
  const [, ...parts] = text.split(/^\/\/- (.+)\n/m);
  const files = {};
  for (let index = 0; index < parts.length; index += 2) {
    files[parts[index]] = `${parts[index + 1].trimEnd()}\n`;
  }
  return files;
}

export function writeFiles(root: string, files: string | Record<string, string | Buffer>) {
  for (const [path, content] of Object.entries(
    typeof files === 'string' ? filesOf(files) : files,
  )) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

/** A scratch folder called `name` that holds these files. */
export function scratchProject(files: Parameters<typeof writeFiles>[1], name = 'project') {
  const root = join(scratchFolder(), name);
  mkdirSync(root, { recursive: true });
  writeFiles(root, files);
  return root;
}

/** Runs git with none of this machine's configuration. */
export function git(root: string, ...args: string[]) {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
  const env = { ...process.env, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  return execFileSync('git', [...identity, ...args], { cwd: root, env, stdio: 'pipe' })
    .toString()
    .trim();
}

export function commitAll(root: string, message = 'Change') {
  git(root, 'init', '--quiet', '--initial-branch=main');
  git(root, 'add', '--all');
  git(root, 'commit', '--quiet', '--allow-empty', '--message', message);
}
