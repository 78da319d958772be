// npm start [-- PATH]: opens the app, or runs headless where no window can open.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { buildIfNeeded } from './build-if-needed.js';
import { electronArguments, electronEnvironment, hasDisplay } from './desktop-launch.js';
import { findElectron } from './electron-runtime.js';

const CLI = join(import.meta.dirname, '../dist/cli.js');

/** A failure this soon is Electron's own: a missing library, or a display that is gone. */
const EARLY_FAILURE_MS = 10_000;

const children = new Set();
let interrupted = false;

const folders = foldersFrom(process.argv.slice(2));
await buildIfNeeded();
const electron = hasDisplay() ? await findElectron() : undefined;

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  process.on(signal, () => {
    interrupted = true;
    for (const child of children) child.kill(signal);
  });
}

if (electron) process.exitCode = await runDesktop();
else process.exitCode = await runHeadless(hasDisplay() ? 'no Electron binary' : 'no display');

function foldersFrom(args) {
  if (args.length > 1 || args[0]?.startsWith('-')) refuse('Usage: npm start [-- PATH]', 2);
  // npm runs scripts in the package's folder, and says in INIT_CWD where it was run.
  const paths = args.map((path) => resolve(process.env.INIT_CWD ?? '.', path));
  for (const path of paths) {
    const found = statSync(path, { throwIfNoEntry: false });
    if (!found) refuse(`${path} does not exist. Give the path of a folder to index.`, 1);
    if (!found.isDirectory()) refuse(`${path} is a file. Give the folder that holds it.`, 1);
  }
  return paths;
}

function refuse(message, exitCode) {
  console.error(message);
  process.exit(exitCode);
}

async function runDesktop() {
  const startedAt = performance.now();
  const args = [...electronArguments(), ...folders];
  const exitCode = await run(electron, args, { env: electronEnvironment() }).ended;
  const failedEarly = exitCode !== 0 && performance.now() - startedAt < EARLY_FAILURE_MS;
  return failedEarly && !interrupted ? runHeadless('no window that will open') : exitCode;
}

async function runHeadless(lack) {
  console.log(`There is ${lack} here, so Cairn runs headless.`);
  const server = cairn(['serve'], { stdio: ['ignore', 'pipe', 'inherit'] });
  server.output.pipe(process.stdout);

  // It prints once it listens. When it ends instead, it has said why, or where Cairn already runs.
  const spoke = once(server.output, 'data').then(() => true);
  const listening = await Promise.race([spoke, server.ended.then(() => false)]);
  if (interrupted) return server.ended;
  if (!listening && !(await isRunning())) return 1;

  const exitCode = folders.length > 0 ? await cairn(['index', ...folders]).ended : 0;
  return listening ? server.ended : exitCode;
}

async function isRunning() {
  return (await cairn(['status', '--no-start'], { stdio: 'ignore' }).ended) === 0;
}

function cairn(args, options) {
  return run(process.execPath, [CLI, ...args], { windowsHide: true, ...options });
}

function run(command, args, options) {
  const child = spawn(command, args, { stdio: 'inherit', ...options });
  children.add(child);
  const ended = once(child, 'close').then(
    ([exitCode]) => exitCode ?? 1,
    (error) => {
      console.error(error.message);
      return 1;
    },
  );
  return { output: child.stdout, ended };
}
